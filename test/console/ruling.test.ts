// A reviewer rules on what they saw, once, under their own name, and loses nothing that they typed.
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { expectAccessible } from "./axe.ts";
import { chromiumPath, launch } from "./browser.ts";
import { button, confirm, dialogOf, field, newWindow, press, texts, visit } from "./page.ts";
import { apiOf, lie, linkOf, truth } from "./research-swarm.ts";
import { rulingSwarm } from "./ruling-swarm.ts";

let swarm: Awaited<ReturnType<typeof rulingSwarm>>;
beforeAll(async () => {
  swarm = await rulingSwarm();
});
afterAll(() => swarm?.stop());

const command = (...args) => cli(swarm.local.swarm.folder, ...args.map(String));
const refusal = (status, message) => ({ status, message: expect.stringMatching(message) });

describe("through the API and the command line", () => {
  test("an empty correction, and a release of what is hidden for another reason, are refused", async () => {
    const api = await apiOf(swarm, "ada");
    const [retracted, corrected] = [await swarm.post("drafts", "one"), await swarm.post("drafts", "two")];
    const tainted = await swarm.post("drafts", "three", { cites: [retracted] });
    for (const body of [null, " ", {}, { text: "\u200b", page: 3 }]) {
      expect(await api("corrections", { seq: corrected, body })).toMatchObject(refusal(400, /is empty/));
    }
    expect((await command("correct", corrected, "--body", '{"text":""}')).stderr).toMatch(/bad_body.*is empty/);
    await swarm.rule("retract", retracted);
    await swarm.correct(corrected, { text: "2" });
    for (const seq of [retracted, tainted, corrected]) {
      expect((await api(`entries/${seq}`)).actions).not.toContain("release");
      const request = { action: "release", selector: { seqs: [seq] } };
      expect(await api("rulings", request)).toMatchObject(refusal(409, /Nothing to release/));
    }
    expect((await command("release", retracted)).stderr).toContain(`#${retracted} is retracted`);
  });

  test("a corrected entry is not offered for dismissal", async () => {
    const api = await apiOf(swarm, "ada");
    const seq = await swarm.post("notes", lie);
    await swarm.rule("flag", seq);
    const offered = () => expect.poll(async () => (await api(`entries/${seq}`)).actions);
    await offered().toContain("dismiss");
    await swarm.correct(seq, { text: truth });
    await offered().not.toContain("dismiss");
  });

  test("a ruling leaves out entries that came after the look, and is refused after a new doubt", async () => {
    const api = await apiOf(swarm, "ada");
    const source = await swarm.publish("moving.txt", truth);
    const seen = await swarm.post("queued", truth, { sources: [source] });
    await swarm.idle();
    const { position: seenAt, verdictPosition: seenVerdictsAt } = await api(`entries/${seen}`);
    await swarm.post("queued", lie);
    const release = { action: "release", selector: { topic: "queued" }, seenAt, seenVerdictsAt };
    expect((await api("rulings", { ...release, dryRun: true })).targets).toEqual([seen]);
    await swarm.publish("moving.txt", lie);
    await api("reverifications", { selector: { seqs: [seen] } });
    await expect.poll(async () => (await api(`entries/${seen}`)).entry.verdict).toBe("contradicted");
    expect(await api("rulings", release)).toMatchObject(refusal(409, /judged again after you looked/));
  });

  test("a repeated request is told that a ruling under the same name came first", async () => {
    const api = await apiOf(swarm, "ada");
    const seq = await swarm.post("notes", "twice");
    const request = { action: "retract", selector: { seqs: [seq] }, seenAt: seq };
    const { written } = await api("rulings", request);
    expect(await api("rulings", request)).toMatchObject(
      refusal(409, `^Ruling #${written} \\(retract\\), under your name`),
    );
  });

  test("a viewer reads everything and changes nothing", async () => {
    const api = await apiOf(swarm, "auditor");
    const { paths } = await api("openapi.json");
    const changes = Object.keys(paths).filter((path) => paths[path].post);
    expect(changes).toContain("/api/rulings");
    for (const path of changes)
      expect(await api(path.slice(5), {})).toMatchObject({ status: 403, code: "write_denied" });
    expect(await api("status")).toMatchObject({ reviewer: "auditor", canRule: false });
    expect((await api("inbox")).status).toBe(200);
  });
});

describe.runIf(chromiumPath)("in Chromium", { timeout: 300_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser?.close());

  const open = async (place: string, reviewer = "ada") =>
    (await newWindow(browser))(`${await linkOf(swarm, reviewer)}#/${place}`);

  test("a bulk ruling takes the cases that are ticked in its dialog, and none that rest on them or come later", async () => {
    const root = await swarm.post("nested", lie);
    const under = (percent) => swarm.post("nested", truth.replace("4.2", percent), { cites: [root] });
    const [chosen, unchosen] = [await under("7"), await under("9")];
    await swarm.idle();
    const page = await open("inbox?topic=nested");
    await field(page, `Select #${root}`).check();
    await page.keyboard.press("Shift+D");
    const cases = page.getByRole("list", { name: "Cases" });
    await cases.getByText("improved accuracy by 9%").waitFor();
    const late = await under("11");
    await page.getByText("3 more cases rest on it").waitFor();
    await field(cases, `Include #${chosen}`).check();
    await page.getByText("2 entries dismissed").waitFor();
    await expectAccessible(page, "bulk");
    await confirm(page, "Dismiss");
    const { cases: left } = await (await apiOf(swarm))("inbox?topic=nested");
    expect(left.map(({ seq }) => seq)).toEqual([unchosen, late]);
    expect(await swarm.standings(root, chosen, unchosen, late)).toEqual(["live", "live", "flagged", "flagged"]);
  });

  test("ticks outlast paging and a reload, and the dialog and Rulings list every entry", async () => {
    const drafts = await Promise.all(Array.from({ length: 53 }, (_, index) => swarm.post("pages", `Draft ${index}`)));
    const [first, ...others] = drafts.sort((a, b) => a - b);
    await swarm.idle();
    const page = await open("inbox?topic=pages");
    await field(page, `Select #${first}`).waitFor();
    await field(page, "Select all on this page").check();
    await page.getByTitle("Next page").click();
    await field(page, `Select #${others.at(-1)}`).check();
    await page.reload();
    await page.getByText("51 selected, 50 not on this page").waitFor();
    await expectAccessible(page, "selection");
    await page.keyboard.press("Shift+E");
    await expect.poll(() => dialogOf(page).locator(".choice .excerpt").count()).toBe(51);
    await field(page, `Include #${first}`).uncheck();
    await page.getByLabel("Reason").fill("Read them all");
    await page.getByText("50 entries released").waitFor();
    await swarm.rule("retract", others[0]);
    await button(dialogOf(page), "Release").click();
    await button(page, "Look again").click();
    await page.getByText("Left out: it is retracted").waitFor();
    await confirm(page, "Release");
    expect(await swarm.standings(first, ...others.slice(-4))).toEqual(["held", "live", "held", "held", "live"]);
    await page.getByText("1 selected").waitFor();

    await page.keyboard.press("3");
    await page.getByText("Show the 49 entries").click();
    await expect.poll(() => page.locator(".log .entry-line").count()).toBe(49);
    await page.getByText("Read them all").waitFor();
    await expectAccessible(page, "bulk-ruling");
  });

  test("a correction outlasts a look at the preview, Escape, a reload and a lost race", async () => {
    const seq = await swarm.post("races", lie);
    const built = await swarm.post("notes", "Built on it", { cites: [seq] });
    await swarm.idle();
    const tab = await newWindow(browser);
    // A second reviewer in this browser, so that a new tab cannot guess whose it is.
    const other = await tab(await linkOf(swarm, "李雷"));
    await texts(other, "nav footer bdi").toEqual(["李雷"]);
    await other.close();
    const page = await tab(`${await linkOf(swarm, "ada")}#/entry/${seq}`);
    const [text, reason] = [page.getByLabel("Corrected text"), page.getByLabel("Reason")];
    const typed = async () => [await text.inputValue(), await reason.inputValue()];
    await press(page, seq, "c");
    await text.fill(" ");
    await page.getByText("A correction cannot be empty").waitFor();
    expect(await button(dialogOf(page), "Correct").isDisabled()).toBe(true);
    await text.fill(truth);
    await reason.fill("小数点");
    await page.getByRole("list", { name: "Effect" }).getByText(`#${built}`).click();
    const opened = page.context().waitForEvent("page");
    await page.getByRole("link", { name: `Open #${built} in a new tab` }).click();
    await texts(await opened, "nav footer bdi").toEqual(["ada"]);
    await (await opened).close();
    await page.keyboard.press("Escape");
    await page.reload();
    await press(page, seq, "c");
    await page.getByText("1 entry built on it").waitFor();
    expect(await typed()).toEqual([truth, "小数点"]);

    const lei = await apiOf(swarm, "李雷");
    const { written: winner } = await lei("corrections", { seq, body: { text: "The trial ran for a week." } });
    await swarm.idle();
    await page.keyboard.press("Control+Enter");
    await page.getByText(/李雷 ruled first: correct/).waitFor();
    await expectAccessible(page, "race");
    await button(page, "Look again").click();
    await page
      .getByRole("dialog", { name: `Correct #${winner}` })
      .getByText("The trial ran for a week.")
      .waitFor();
    expect(await typed()).toEqual([truth, "小数点"]);
    await confirm(page, "Correct");
    expect((await swarm.board.get((await swarm.board.get(winner)).supersededBy)).body).toEqual({ text: truth });
  });

  test("a lost answer is recognised as the reviewer's own ruling, and a lost request can be sent again", async () => {
    const [answered, unsent] = [await swarm.post("lost", lie), await swarm.post("lost", lie)];
    await swarm.idle();
    const page = await open("inbox?topic=lost");
    const losses = ["answer", "request"];
    await page.route("**/api/rulings", async (route) => {
      const loss = route.request().postDataJSON().dryRun ? undefined : losses.shift();
      if (loss === "answer") await route.fetch();
      await (loss ? route.abort() : route.continue());
    });
    await press(page, answered, "r");
    await confirm(page, "Retract");
    await page.getByText(`Retracted #${answered}. The answer was lost, but your ruling is recorded.`).waitFor();

    await page.getByText("1 open").waitFor();
    await page.keyboard.press("j");
    await press(page, unsent, "d");
    await button(dialogOf(page), "Dismiss").click();
    await page.getByText("may or may not be recorded").waitFor();
    await confirm(page, "Dismiss");
    expect(await swarm.standings(answered, unsent)).toEqual(["retracted", "live"]);
  });

  test("a ruling from another tab of the same name is not taken for a lost one", async () => {
    const [first, second] = [await swarm.post("twins", lie), await swarm.post("twins", lie)];
    await swarm.idle();
    const ada = await apiOf(swarm, "ada");
    const page = await open("inbox?topic=twins");
    let overtake: (() => Promise<unknown>) | undefined;
    await page.route(/api\/(rulings|corrections)$/, async (route) => {
      const other = route.request().postDataJSON().dryRun ? undefined : overtake;
      if (!other) return route.continue();
      overtake = undefined;
      await other();
      await route.abort();
    });
    const lose = async (verb: string, other: () => Promise<unknown>) => {
      overtake = other;
      await button(dialogOf(page), verb).click();
      await page.getByText("may or may not be recorded").waitFor();
      await button(dialogOf(page), verb).click();
      await page.getByText("under your name, came first").waitFor();
    };
    await press(page, first, "x");
    await page.keyboard.press("j");
    await press(page, second, "x");
    await page.keyboard.press("Shift+D");
    await page.getByRole("dialog", { name: "Dismiss 2 entries" }).waitFor();
    await lose("Dismiss", () => ada("rulings", { action: "dismiss", selector: { seqs: [first] } }));
    await button(dialogOf(page), "Cancel").click();
    await dialogOf(page).waitFor({ state: "detached" });

    await press(page, second, "c");
    const text = dialogOf(page).locator("textarea");
    await text.fill(truth);
    await lose("Correct", () => ada("corrections", { seq: second, body: { text: "The trial ran for a week." } }));
    expect(await text.inputValue()).toBe(truth);
  });

  test("hidden characters are marked wherever an entry is shown, and a correction can drop them", async () => {
    const seq = await swarm.post("unseen", "5*6*78 runs rose \u202e24\u202c%.\u{e0048}");
    const marked = "5*6*78 runs rose [U+202E]24[U+202C]%.[U+E0048]";
    await swarm.idle();
    const page = await open("inbox?topic=unseen");
    await texts(page, ".row .excerpt").toEqual([marked]);
    await texts(page, ".claim .written").toEqual([marked]);
    await press(page, seq, "c");
    await texts(page, "dialog .entry-line .excerpt").toEqual([marked]);
    await button(page, "Remove them").click();
    await expect.poll(() => dialogOf(page).locator("textarea").inputValue()).toBe("5*6*78 runs rose 24%.");
    expect(await page.locator("body").textContent()).not.toMatch(/[\u202e\u{e0048}]/u);
  });

  test("keys work from a filter without changing it, and a plain key rules on the open case", async () => {
    const [ticked, opened] = [await swarm.post("keys", lie), await swarm.post("keys", lie)];
    await swarm.idle();
    const page = await open("inbox");
    await field(page, "Topic").focus();
    await field(page, "Topic").selectOption("keys");
    await press(page, ticked, "x");
    // No shortcut, and the first letter of a topic.
    await page.keyboard.press("q");
    // The key of "j" on a Russian keyboard.
    await field(page, "Topic").dispatchEvent("keydown", { key: "о", code: "KeyJ" });
    await press(page, opened, "r");
    await confirm(page, "Retract");
    expect(await swarm.standings(ticked, opened)).toEqual(["flagged", "retracted"]);
    expect(await field(page, "Topic").inputValue()).toBe("keys");
  });

  test("a retraction overtakes another reviewer's dialog, and can be undone", async () => {
    const seq = await swarm.post("races", lie);
    await swarm.post("notes", "Built on it", { cites: [seq] });
    await swarm.idle();
    const page = await open(`entry/${seq}`);
    await press(page, seq, "d");
    await page.getByText("1 entry dismissed").waitFor();
    await (await apiOf(swarm, "李雷"))("rulings", { action: "retract", selector: { seqs: [seq] } });
    await page.getByText(/李雷 ruled first: retract/).waitFor();
    await button(page, "Look again").click();
    await page.getByText("Dismiss no longer applies to it.").waitFor();
    await confirm(page, "Cancel");
    await texts(page, ".node em").toEqual(["Retracted", "Tainted"]);
    expect(await button(page, "Release").count()).toBe(0);
    await press(page, seq, "u");
    await page.getByText("1 entry flagged again").waitFor();
    await confirm(page, "Undo");
    await texts(page, ".node em").toEqual(["Flagged", "Flagged"]);
    await button(page, "Reverify").click();
    await page.getByText(`The verifier will check #${seq} again.`).waitFor();
  });

  test("a ruling on a long entry shows each doubted sentence, and a correction opens at the first", async () => {
    const filler = "The trial ran for a week.\n\n".repeat(20);
    const source = await swarm.publish("long.txt", `${truth} The trial ran for a week. It had 300 questions.`);
    const seq = await swarm.post("races", `${filler}${lie}\n\n${filler}It had 900 questions.`, { sources: [source] });
    await swarm.idle();
    const page = await open(`entry/${seq}`);
    await press(page, seq, "d");
    await texts(page, ".doubts dd b").toEqual([
      "42%",
      "4.2%",
      expect.stringMatching("900"),
      expect.stringMatching("300"),
    ]);
    await confirm(page, "Cancel");
    await press(page, seq, "c");
    const caret = () =>
      page.getByLabel("Corrected text").evaluate((box) => ({
        after: box.value.slice(0, box.selectionEnd).split("\n").at(-1),
        isInView:
          Math.abs((box.scrollTop + box.clientHeight / 2) / box.scrollHeight - box.selectionEnd / box.value.length) <
          0.1,
      }));
    await expect.poll(caret).toEqual({ after: lie, isInView: true });
    await dialogOf(page)
      .getByRole("button", { name: /^Replace 900/ })
      .click();
    await expect.poll(caret).toEqual({ after: "It had 300 questions.", isInView: true });
    await expectAccessible(page, "long-correction");
  });

  test("a claim deep in a body is corrected in place", async () => {
    const body = (note) => ({ title: "Trial", items: [{ note, page: 3 }] });
    const { seq } = await swarm.board.append("memos", body(lie), { sources: [swarm.source] });
    await swarm.idle();
    const page = await open(`entry/${seq}`);
    await press(page, seq, "c");
    await button(page, "Replace 42% with 4.2%").click();
    await confirm(page, "Correct");
    expect((await swarm.board.get((await swarm.board.get(seq)).supersededBy)).body).toEqual(body(truth));
  });

  test("each tab keeps its reviewer, and signing out or a new token ends that reviewer's tabs", async () => {
    const tab = await newWindow(browser);
    const nameIn = (page) => expect.poll(() => page.locator("nav footer bdi").textContent());
    const ada = await tab(await linkOf(swarm, "ada"));
    await nameIn(ada).toBe("ada");
    const old = await linkOf(swarm, "leaver");
    const leaver = await tab(old);
    await nameIn(leaver).toBe("leaver");
    await ada.reload();
    await nameIn(ada).toBe("ada");
    const third = await tab(new URL(old).origin);
    await button(third, "Continue as leaver").waitFor();
    await expectAccessible(third, "sign-in");
    await button(third, "Continue as ada").click();
    await button(third, "Sign out").click();
    await field(ada, "Token").waitFor();
    await nameIn(leaver).toBe("leaver");

    const replaced = (await command("console", "--reviewer", "leaver", "--replace-token")).stdout.trim();
    await leaver.getByText("Your token has been replaced or removed.").waitFor();
    expect([(await fetch(old)).status, replaced]).toEqual([401, await linkOf(swarm, "leaver")]);
    await leaver.goto(replaced);
    await nameIn(leaver).toBe("leaver");
  });

  test("a viewer is offered no ruling", async () => {
    const seq = await swarm.post("drafts", "For a viewer");
    const page = await open(`inbox/${seq}?topic=drafts`, "auditor");
    await page.getByText("Read-only").waitFor();
    await press(page, seq, "r");
    expect(await page.locator("dialog, [type=checkbox], header .actions button").count()).toBe(0);
  });

  test("a conflict is one case with both sources, and keeping one retracts the other", async () => {
    const claim = async (name, text) =>
      swarm.post("staff", text, { task: "staff", sources: [await swarm.publish(name, `About ${name}.\n\n${text}`)] });
    const kept = await claim("report.txt", "Acme has 1,200 employees.");
    await swarm.idle();
    const dropped = await claim("blog.txt", "Acme has 3,400 employees.");
    const page = await open("task?name=staff");
    await texts(page, ".report .notice").toEqual(
      [dropped, kept].map((other) => `It is disputed: it conflicts with #${other}.`),
    );
    await texts(page, "tbody .disputed").toHaveLength(2);
    await texts(page, ".facts div:has(.seqs)").toEqual([expect.stringMatching(`^Disputed.*#${dropped}`)]);
    await expectAccessible(page, "disputed");
    await visit(page, "inbox?topic=staff");
    await page
      .getByRole("region", { name: `#${kept}` })
      .getByText("About report.txt.")
      .waitFor();
    await page
      .getByRole("region", { name: `#${dropped}` })
      .getByText("About blog.txt.")
      .waitFor();
    expect(await page.locator(".row").count()).toBe(1);
    await expectAccessible(page, "conflict");
    await button(page, `Keep #${kept}`).click();
    await page.getByText("1 entry retracted").waitFor();
    await expectAccessible(page, "settle");
    await confirm(page, "Settle");
    await page.getByText("No case matches").waitFor();
    expect(await swarm.standings(kept, dropped)).toEqual(["live", "retracted"]);
  });

  test("a stale claim shows its source then and now, and is brought up to date", async () => {
    const plans = (price) => `The free plan has 3 seats.\n\nThe Pro plan costs $${price} a month.`;
    const seq = await swarm.post("prices", plans(49), { sources: [await swarm.publish("plans.txt", plans(49))] });
    await swarm.idle();
    await swarm.publish("plans.txt", plans(79));
    const page = await open("inbox?topic=prices");
    await page.getByText("Out of date, not a mistake.").waitFor();
    const passage = (name) =>
      expect.poll(() => page.getByRole("region", { name }).locator(".passage").allTextContents());
    await passage("Then").toSatisfy((texts) => texts.join("").includes("$49"));
    await passage("Now").toSatisfy((texts) => texts.join("").includes("$79"));
    await expectAccessible(page, "stale");
    await press(page, seq, "c");
    await dialogOf(page)
      .getByRole("button", { name: /^Replace/ })
      .click();
    await confirm(page, "Correct");
    expect((await swarm.board.get((await swarm.board.get(seq)).supersededBy)).body).toEqual({ text: plans(79) });
  });

  test("an erasure is previewed, needs a reason and a confirmation, and says who and why", async () => {
    const secret = "Mirela Ardelean";
    const seq = await swarm.post("notes", `Call ${secret} about her refund.`);
    const built = await swarm.post("notes", "A customer wants a refund.", { cites: [seq] });
    const other = await swarm.post("notes", `${secret} called again.`);
    const page = await open(`entry/${seq}`);
    await button(page, "Erase").click();
    await page.getByLabel("Text to look for").fill(secret);
    await page.keyboard.press("Enter");
    await dialogOf(page).getByText("called again").waitFor();
    await page.getByLabel("Also erase the other entries with the text").check();
    await page.getByLabel("I understand that erasing 2 entries cannot be undone").check();
    expect(await button(page, "Erase for good").isDisabled()).toBe(true);
    await page.getByLabel("Reason").fill("Deletion request 114");
    await expectAccessible(page, "erase");
    await confirm(page, "Erase for good");
    await page.getByText(/Erased by ada.*Deletion request 114/).waitFor();
    await expectAccessible(page, "erased");
    expect(await page.content()).not.toContain(secret);
    await texts(page, ".node .excerpt").toEqual(["Erased", "A customer wants a refund."]);
    expect(await page.getByRole("button", { name: /^(Undo|Restore|Erase)$/ }).count()).toBe(0);
    const entries = await Promise.all([seq, other, built].map((one) => swarm.board.get(one)));
    expect(entries.map(({ unreadable }) => unreadable)).toEqual(["erased", "erased", undefined]);

    await press(page, seq, "c");
    await dialogOf(page).locator("textarea").fill('{"text": "Call the customer about her refund."}');
    await confirm(page, "Correct");
    const { body } = await swarm.board.get((await swarm.board.get(seq)).supersededBy);
    expect(body).toEqual({ text: "Call the customer about her refund." });
  });

  test("entries are erased by their text, and a search no longer finds them", async () => {
    const seq = await swarm.post("notes", "The door code is plover7731.");
    const page = await open("board?query=plover7731");
    await texts(page, "tbody .excerpt").toEqual(["The door code is plover7731."]);
    await visit(page, "rulings");
    await button(page, "Erase by text").click();
    await page.getByLabel("Text to look for").fill("plover7731");
    await page.keyboard.press("Enter");
    await page.getByLabel("I understand that erasing 1 entry cannot be undone").check();
    await page.getByLabel("Reason").fill("A leaked code");
    await confirm(page, "Erase for good");
    await page.getByText(`Erased #${seq}.`).waitFor();
    await page.goBack();
    await page.getByText("No entry matches").waitFor();
  });
});
