// The main flows in a real Chromium. SWARMBOARD_TEST_SCREENSHOTS names a folder for pictures of each page.
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { bed } from "../support/bed.ts";
import { running, scratchFolder } from "../support/cli.ts";
import { modelServer } from "../support/model-server.ts";
import { chromiumPath, launch } from "./browser.ts";
import { lie, linkOf, research, truth } from "./research-swarm.ts";

describe.runIf(chromiumPath)("the console in Chromium", { timeout: 300_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser?.close());

  /** A page that fails the test if it throws, breaks its content policy or calls another origin. */
  async function open(link: string) {
    const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
    const faults = [];
    const { origin } = new URL(link);
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
    page.on("request", (request) => new URL(request.url()).origin !== origin && faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(link);
    return page;
  }

  async function picture(page, name: string) {
    const folder = process.env.SWARMBOARD_TEST_SCREENSHOTS;
    for (const colorScheme of folder ? ["dark", "light"] : []) {
      await page.emulateMedia({ colorScheme });
      await page.waitForTimeout(300);
      await page.screenshot({ path: join(folder, `${name}-${colorScheme}.png`) });
    }
  }

  const texts = (page, selector) => expect.poll(() => page.locator(selector).allTextContents());
  const button = (scope, name) => scope.getByRole("button", { name, exact: true });
  const confirm = async (page, name) => {
    await button(page.getByRole("dialog"), name).click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
  };

  test("a lie arrives live, is corrected in one step, and the graph shows the repair", async () => {
    const swarm = await research();
    const page = await open(await linkOf(swarm, "ada"));
    await page.getByText("Nothing waits for you").waitFor();
    expect(page.url()).not.toContain("token");
    await picture(page, "empty");
    const seq = await swarm.find(lie);
    await texts(page, "mark").toEqual(["42%", "4.2%"]);
    await texts(page, ".node em").toEqual(["Flagged", "Flagged", "Flagged"]);
    await swarm.idle();
    await page.reload();
    await page.getByText("2 more cases rest on it").waitFor();

    await button(page, "Correct").click();
    await page.getByText("2 agent runs to repair the work").waitFor();
    await button(page, "Replace 42% with 4.2%").click();
    await page.getByLabel("Reason").fill("A dropped point");
    await page.keyboard.press("Control+Enter");
    await texts(page, ".node em").toEqual([...Array(3).fill("Superseded"), ...Array(3).fill("Live")]);
    await texts(page, ".node.live .excerpt").toEqual([truth, truth, truth]);
    await page.getByText("Nothing waits for you").waitFor();
    expect(await page.getByRole("region", { name: "Rulings" }).textContent()).toMatch(
      new RegExp(`ada corrected #${seq}.*A dropped point`),
    );
    await picture(page, "repaired");

    await swarm.find(lie);
    await page.getByRole("link", { name: "study" }).click();
    await texts(page, ".report .written").toEqual([lie, truth]);
    await texts(page, ".report .notice b").toEqual(["Withdrawn: do not act on this."]);
    await picture(page, "task");
    await page.keyboard.press("5");
    await texts(page, "canvas").toHaveLength(2);
    await picture(page, "charts");
  });

  test("a claim deep in a body is corrected in place", async () => {
    const swarm = await research("", { agents: {} });
    const body = (note) => ({ title: "Trial", items: [{ note, page: 3 }] });
    const { seq } = await swarm.board.append("memos", body(lie), { sources: [swarm.source] });
    const page = await open(await linkOf(swarm));
    await texts(page, "mark").toEqual(["42%", "4.2%"]);
    await swarm.idle();
    await page.reload();
    await button(page, "Reverify").click();
    await page.getByText(`The verifier will check #${seq} again.`).waitFor();
    await button(page, "Correct").click();
    await button(page, "Replace 42% with 4.2%").click();
    await picture(page, "nested");
    await confirm(page, "Correct");
    const { supersededBy } = await swarm.board.get(seq);
    expect((await swarm.board.get(supersededBy)).body).toEqual(body(truth));
  });

  test("keyboard and bulk triage, a conflict between reviewers, and undoing a retraction", async () => {
    const swarm = await research();
    const [first, second] = [await swarm.find(lie, "a"), await swarm.find(lie, "b")];
    const drafts = [await swarm.board.append("drafts", "one"), await swarm.board.append("drafts", "two")];
    await swarm.idle();
    const standing = async (entry) => (await swarm.board.get(entry)).standing;
    const [ada, lei] = await Promise.all(["ada", "李雷"].map(async (name) => open(await linkOf(swarm, name))));
    const press = async (page, seq, key) => {
      await page.getByRole("article", { name: `Entry ${seq}` }).waitFor();
      await page.keyboard.press(key);
    };
    await press(lei, first, "d");
    await lei.getByText("1 entry dismissed").waitFor();
    await press(ada, first, "r");
    await ada.getByText("2 entries tainted").waitFor();
    await confirm(ada, "Retract");
    await lei.getByText(/ada ruled first: retract/).waitFor();
    await picture(lei, "conflict");
    await button(lei, "Look again").click();
    await lei.getByText("Dismiss no longer applies to it.").waitFor();
    await confirm(lei, "Cancel");
    await texts(lei, ".node em").toEqual(["Retracted", "Tainted", "Tainted"]);
    await press(lei, first, "u");
    await lei.getByText("1 entry flagged again").waitFor();
    await confirm(lei, "Undo");
    expect(await standing(first)).toBe("flagged");
    await texts(lei, ".node em").toEqual(["Flagged", "Flagged", "Flagged"]);
    await press(lei, first, "d");
    await confirm(lei, "Dismiss");
    expect(await standing(first)).toBe("live");

    await ada.getByLabel("Topic").selectOption("drafts");
    await press(ada, drafts[0].seq, "x");
    await press(ada, drafts[0].seq, "j");
    await press(ada, drafts[1].seq, "x");
    await ada.getByText("2 selected").waitFor();
    await picture(ada, "bulk");
    await ada.keyboard.press("Shift+E");
    await confirm(ada, "Release");
    expect(await Promise.all(drafts.map(standing))).toEqual(["live", "live"]);

    await ada.getByRole("link", { name: "Clear the filters" }).click();
    await ada.getByLabel(`Select #${second}`, { exact: true }).check();
    await button(ada.getByRole("region", { name: "Inbox" }), "Dismiss").click();
    await button(ada, "Tick these").click();
    await confirm(ada, "Dismiss");
    const { entries } = await swarm.board.read({ task: "b" });
    expect(entries.map((entry) => entry.standing)).toEqual(["live", "live", "live"]);
  });

  test("sign-in, text that stays text, search, a parked trigger, and an outage", async () => {
    const swarm = await research("", { without: ["verifier"], agents: {} });
    let isBroken = true;
    swarm.runAgent("worker", {
      on: "jobs",
      handle(_, { write }) {
        if (isBroken) throw new Error("<b>the model is down</b>");
        write("notes", "done at last");
      },
    });
    const markup = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
    const { seq } = await swarm.board.append(
      "findings",
      { text: markup },
      { sources: ["javascript:document.title=1"] },
    );
    await swarm.board.append("notes", "重排序使准确率提高了 4.2%", { task: "研究", key: "结果" });
    await swarm.board.append("jobs", "work");
    const link = new URL(await linkOf(swarm));
    const page = await open(`${link.origin}/#/entry/${seq}`);
    await page.getByLabel("Token").fill("guess");
    await button(page, "Sign in").click();
    await page.getByText("That token is not one of this board's.").waitFor();
    await picture(page, "sign-in");
    await page.getByLabel("Token").fill(link.searchParams.get("token"));
    await button(page, "Sign in").click();
    await texts(page, ".written").toEqual([markup]);
    await texts(page, "bdi.address").toEqual(["javascript:document.title=1"]);
    await texts(page, ".badge.unchecked").toEqual(["Not checked"]);
    expect(await page.locator("#app :is(img, script, [href^=javascript])").count()).toBe(0);

    await page.keyboard.press("/");
    await texts(page, "tbody tr").toHaveLength(3);
    await picture(page, "board");
    await page.getByLabel("Search", { exact: true }).fill("准确率");
    await texts(page, "tbody mark").toEqual(["准确率"]);
    await texts(page, "tbody tr").toHaveLength(1);

    await page.getByRole("link", { name: /^Health/ }).click();
    await page.getByText("worker gave up on 1 trigger.").waitFor();
    await page.getByText("Handler failed. <b>the model is down</b>").waitFor();
    await page.getByText("Last error: <b>the model is down</b>").waitFor();
    await picture(page, "health");
    isBroken = false;
    await button(page, "Retry").click();
    await swarm.board.waitFor({ topics: ["notes"], where: ({ body }) => body === "done at last" });
    await page.getByText("worker gave up on 1 trigger.").waitFor({ state: "detached" });

    await swarm.local.replicas("review")[0].stop();
    await page.getByText("The connection to the review service is lost").waitFor();
    await picture(page, "outage");
    swarm.local.start("review");
    await page.getByText(/^Live at #/).waitFor();
    await button(page, "Sign out").click();
    await page.getByLabel("Token").waitFor();
  });

  test("a decision shows its proposals, score matrix, votes and stakes", async () => {
    let answers = 0;
    const server = await modelServer(({ messages }) => {
      const final = answers++ === 0 ? "Sydney" : "Canberra";
      const marks = { consistency: 8, redundancy: 9, relevance: 7, reason: "Sound." };
      return JSON.stringify(messages[0].content.startsWith("Judge") ? marks : { reasoning: `It is ${final}.`, final });
    });
    const model = `model: { url: "${server.url}", name: tiny }`;
    const swarm = await bed(`board: vote\n${model}\nconsensus: { members: 4, miners: 2, replyMs: 60000 }`, {
      without: ["verifier"],
    });
    const page = await open(`${await linkOf(swarm)}#/decisions`);
    await page.getByText("No question has been put to a vote").waitFor();
    await swarm.board.append("consensus/questions", { text: "What is the capital of Australia?" });
    await texts(page, ".facts dd b").toEqual(["Canberra"]);
    await texts(page, ".log summary").toHaveLength(2);
    await texts(page, ".votes .badge.supported").toEqual(["Accepts", "Accepts"]);
    await texts(page, ".matrix td").toContain("8 · 9 · 7");
    await page.getByRole("img", { name: "Each member's stake after each block" }).waitFor();
    await picture(page, "decisions");
  });

  test("demo --open leaves a case to triage, and ends cleanly", async () => {
    const demo = await running(await scratchFolder(), ["demo", "--open"], /Ctrl-C stops the demo/);
    const page = await open(/Review console: (.+)/.exec(demo.output)[1]);
    await texts(page, "mark").toEqual(["42%", "4.2%"]);
    expect(await demo.stop()).toBe(0);
  });
});
