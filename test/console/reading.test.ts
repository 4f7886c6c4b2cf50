// Reading cases, tasks and the board, in Chromium and Firefox, on one swarm.
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { expectAccessible } from "./axe.ts";
import { chromiumPath, firefoxPath, launch, launchFirefox } from "./browser.ts";
import { button, expectInSight, newWindow, texts, visit } from "./page.ts";
import { readingSwarm } from "./reading-swarm.ts";
import { linkOf, truth } from "./research-swarm.ts";

const hostile = `Ward 31007 has 12 beds.

<img src="http://127.0.0.1/a.png" onerror="document.title=1"><script>document.title=1</script>
![chart](http://127.0.0.1/b.png) [here](javascript:document.title=1) and [there](https://example.com/x)`;

let swarm: Awaited<ReturnType<typeof readingSwarm>>;
let link: string;
const seqs: Record<string, number> = {};

beforeAll(async () => {
  if (!chromiumPath && !firefoxPath) return;
  swarm = await readingSwarm();
  link = await linkOf(swarm, "ada");
  const { board } = swarm;
  const post = async (...given: Parameters<typeof board.append>) => (await board.append(...given)).seq;
  const rows = Array.from({ length: 6000 }, (_, at) => `Ward ${30_000 + at},${at === 1007 ? 77 : 20 + (at % 9)}`);
  const wards = await swarm.publish("wards.csv", `Ward,Beds\n${rows.join("\n")}\n<b>Last</b>,1\n`);
  seqs.wards = await post("findings", { text: hostile }, { sources: [wards] });
  const toolCalls = [{ name: "stock", arguments: {}, result: "The depot holds 40 crates." }];
  seqs.tool = await post("findings", { text: "The depot holds 90 crates.", depot: "North" }, { toolCalls });
  seqs.withdrawn = await post("logs", "line 0", { task: "long" });
  await Promise.all(Array.from({ length: 110 }, (_, at) => post("logs", `line ${at + 1}`, { task: "long" })));
  await swarm.rule("retract", seqs.withdrawn);
  await post("notes", "for everyone", { key: "motto" });
  await post("notes", "for one task: 准确率", { key: "motto", task: "other" });
  await (await swarm.connect("retriever")).append("plan", "first, read");
  await board.submit("questions", { text: "Which language?", isEasy: true }, { task: "language" });
  await swarm.idle();
});
afterAll(() => swarm?.stop());

const open = async (browser: Browser, place: string) => (await newWindow(browser))(`${link}#/${place}`);

describe.runIf(chromiumPath)("in Chromium", { timeout: 300_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser?.close());

  test("an entry is shown as written, and each sentence opens its passage", async () => {
    const page = await open(browser, `inbox/${swarm.finding}`);
    await texts(page, ".sentence").toEqual([
      "Should we turn on reranking?",
      "The trial ran for six weeks on the help centre.",
      "Reranking improved accuracy by 42% over the baseline.",
      "Short questions gained the least.",
      "Heron has a latency of 118 ms.",
      "Kestrel has an accuracy of 83.9%.",
      "Customers were happier with the new results.",
      "All questions were in English.",
    ]);
    await texts(page, ".written strong").toEqual(["six weeks"]);
    await texts(page, ".sentence.contradicted[aria-pressed=true] mark").toEqual(["42%"]);
    await texts(page, ".source-text .words").toEqual(["4.2%"]);
    await texts(page, ".row[aria-current=true] .excerpt").toEqual([
      expect.stringMatching(/^Should.* for six weeks on/),
    ]);
    await expectAccessible(page, "case");
    await page.locator(".written li .sentence").first().click();
    await texts(page, ".has-passage td").toEqual(["Heron", "84.7%", "118 ms"]);
    await page.keyboard.press("n");
    await texts(page, ".has-passage td").toEqual(["Kestrel", "83.9%", "71 ms"]);
    await button(page, "All questions were in English.").press("Enter");
    await texts(page, ".source-text .passage").toEqual(["All questions were in English."]);
    await expectInSight(page, ".source-text .passage");
    await button(page, "Plain text").click();
    await texts(page, ".written").toEqual([expect.stringMatching(/^## Should.*\*\*six weeks\*\*/s)]);

    await page.setViewportSize({ width: 420, height: 700 });
    await page.locator(".sentence.contradicted").first().click();
    await expectInSight(page, ".source-text .words");

    await visit(page, `entry/${seqs.tool}`);
    await texts(page, ".source-text .words").toEqual([expect.stringContaining("40")]);
    await texts(page, ".other-fields .field").toEqual(["depotNorth"]);
  });

  test("markup is inert, and a long source opens at its row, scrolls on and is searched to its end", async () => {
    const page = await open(browser, `entry/${seqs.wards}`);
    await texts(page, ".has-passage td").toEqual(["Ward 31007", "77"]);
    await expectInSight(page, ".has-passage td");
    await texts(page, ".source-text th").toEqual(["Ward", "Beds"]);
    await expectAccessible(page, "long-source");
    expect(await page.locator(".entry-text :is(a, img, script)").count()).toBe(0);
    expect(await page.locator(".entry-text").textContent()).toMatch(
      /<script>document.*Image: chart.*\[here\]\(javascript:.*there \(https:\/\/example.com\/x\)/s,
    );
    await expect
      .poll(() =>
        page.locator(".source-text").evaluate((box) => {
          box.scrollTop = 0;
          return box.querySelector("td").textContent;
        }),
      )
      .toBe("Ward 30000");
    await page.getByLabel("Find in the source").fill("<B>last");
    await texts(page, "tr:has(.current) td").toEqual(["<b>Last</b>", "1"]);
    await expectInSight(page, ".current");
    await page.getByLabel("Find in the source").fill("ward 3450");
    await texts(page, ".find output").toEqual(["1 of 10"]);
    await page.keyboard.press("Shift+Enter");
    await texts(page, "td:has(.current)").toEqual(["Ward 34509"]);
    await expectInSight(page, ".current");
  });

  test("a task shows its state, result, cost and lineage", async () => {
    const page = await open(browser, "tasks");
    await texts(page, "tbody .badge").toEqual(["Done", "Waiting for a person"]);
    await expectAccessible(page, "tasks");
    await page.getByLabel("State").selectOption("waiting");
    await texts(page, "tbody .name a").toEqual(["reranking"]);
    await page.getByRole("link", { name: "reranking", exact: true }).click();
    await texts(page, ".cost tbody tr:first-child td").toEqual(["retriever small-model", "1", "1,840", "212"]);
    await texts(page, ".report .notice b").toEqual(["Withdrawn: do not act on this."]);
    await texts(page, ".node em").toEqual(["Live", "Flagged", "Flagged"]);
    await expectAccessible(page, "task");
    await visit(page, "task?name=nothing");
    await page.getByText('The board has no task "nothing"').waitFor();
  });

  test("a long report starts with its withdrawn output, and pages", async () => {
    const page = await open(browser, "task?name=long");
    await page.getByText("1 of 111 outputs is withdrawn").waitFor();
    const first = await page.locator(".report .written").allTextContents();
    expect([first.length, first[0]]).toEqual([100, "line 0"]);
    await button(page, "Earlier outputs").click();
    await texts(page, ".report .written").toHaveLength(11);
    expect(new Set([...first, ...(await page.locator(".report .written").allTextContents())]).size).toBe(111);
  });

  test("a board-wide key has its own history, and a sequential topic names its submitters", async () => {
    const page = await open(browser, "board?topic=notes");
    await page.locator("tr", { hasText: "for everyone" }).getByTitle("This key's versions").click();
    await texts(page, "tbody .excerpt").toEqual(["for everyone"]);
    await visit(page, "board?topic=plan&writer=retriever");
    await texts(page, "tbody .name").toEqual(["plan", "retriever", expect.any(String)]);
    await page.locator("tbody .excerpt").click();
    await texts(page, ".case > header .meta a").toEqual(["retriever", "plan"]);
    await page.getByText("retriever, through the coordinator").waitFor();
  });

  test("a question that no entry has every word of gets the best matches", async () => {
    const page = await open(browser, "board?query=How many crates does the depot hold");
    await page.getByText("No entry has every word.").waitFor();
    await texts(page, "tbody tr:first-child .excerpt").toEqual(["The depot holds 90 crates."]);
    await expectAccessible(page, "search");
    await page.locator("#search").fill("zebra quagga");
    await page.getByText("No entry matches").waitFor();
    await page.keyboard.press("Escape");
    await page.keyboard.press("3");
    await page.getByRole("heading", { name: "Rulings" }).waitFor();
  });

  test("the search and task boxes keep every letter, and Back undoes one filter at a time", async () => {
    const page = await open(browser, "board");
    const [search, task] = ["#search", "#task"].map((id) => page.locator(id));
    // The pauses straddle the box's own, after which the address changes.
    for (const [box, text] of [
      [search, "every"],
      [task, "other"],
    ] as const)
      for (const [at, letter] of [...text].entries()) await box.press(letter, { delay: 220 + 15 * at });
    await expect.poll(() => page.evaluate(() => location.hash)).toBe("#/board?query=every&task=other");
    expect([await search.inputValue(), await task.inputValue()]).toEqual(["every", "other"]);
    await page.getByLabel("Topic").selectOption("plan");
    await page.goBack();
    await expect.poll(() => page.getByLabel("Topic").inputValue()).toBe("");
    await page.goBack();
    await expect.poll(() => task.inputValue()).toBe("");
    expect(await search.inputValue()).toBe("every");
  });

  test("an input method's text is searched for only once it is composed", async () => {
    const page = await open(browser, "board");
    await page.locator("#search").focus();
    const keyboard = await page.context().newCDPSession(page);
    for (const text of ["zhun", "zhunque", "zhunquelv"]) {
      await keyboard.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
      // Longer than the box's pause, in which nothing must happen.
      await page.waitForTimeout(300);
      expect(await page.evaluate(() => location.hash)).toBe("#/board");
    }
    await keyboard.send("Input.insertText", { text: "准确率" });
    await texts(page, "tbody .excerpt").toEqual(["for one task: 准确率"]);
    expect(await page.locator("#search").inputValue()).toBe("准确率");
  });

  test("Back returns to the same row of a long list", async () => {
    const page = await open(browser, "board?topic=logs");
    await button(page, "Show older entries").click();
    await texts(page, "tbody tr").toHaveLength(100);
    const row = `tr[data-seq="${await page.locator("tbody tr").nth(80).getAttribute("data-seq")}"] a`;
    await page.locator(row).first().click();
    await page.getByRole("region", { name: "Provenance" }).waitFor();
    await page.goBack();
    await expectInSight(page, row);
  });

  test("the other pages pass axe-core", async () => {
    const page = await open(browser, "inbox");
    const pages = { inbox: ".row", unsettled: ".judge", board: "tbody tr" };
    await page.setViewportSize({ width: 420, height: 860 });
    for (const [name, ready] of Object.entries(pages)) {
      await visit(page, name);
      await page.locator(ready).first().waitFor();
      await expectAccessible(page, name);
    }
    await page.getByTitle("Keyboard shortcuts").click();
    await expectAccessible(page, "shortcuts");
  });
});

test.runIf(firefoxPath)(
  "in Firefox, a case is read and corrected, and the board is searched",
  { timeout: 300_000 },
  async () => {
    const browser = await launchFirefox();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.setDefaultTimeout(60_000);
    await page.setViewport({ width: 1280, height: 860 });
    const shown = (selector) => expect.poll(() => page.$$eval(selector, (all) => all.map((one) => one.textContent)));
    await page.goto(`${link}#/inbox/${swarm.finding}`);
    await shown(".source-text .words").toEqual(["4.2%"]);
    await expectAccessible(page, "case");
    await page.click(".written li .sentence");
    await shown(".has-passage td").toEqual(["Heron", "84.7%", "118 ms"]);
    await page.type(".find input", "cost", { delay: 240 });
    await shown(".current").toEqual(["cost"]);
    await page.keyboard.press("Escape");
    await page.keyboard.press("c");
    await page.locator("dialog .actions button").click();
    await page.waitForSelector("dialog [type=submit]:enabled");
    await expectAccessible(page, "correction");
    await page.click("dialog [type=submit]");
    await shown(".toast").toEqual([`Corrected #${swarm.finding}.`]);
    await page.evaluate(() => location.assign("#/task?name=reranking"));
    await shown(".report .written").toEqual([truth]);
    await expectAccessible(page, "task");

    await page.evaluate(() => location.assign("#/board"));
    await page.locator("#search").click();
    await page.keyboard.type("everyone", { delay: 250 });
    await shown("tbody .excerpt").toEqual(["for everyone"]);
    await page.focus("[aria-label=Topic]");
    await page.select("[aria-label=Topic]", "notes");
    // The first letter of another topic.
    await page.keyboard.press("q");
    expect(await page.evaluate(() => location.hash)).toBe("#/board?query=everyone&topic=notes");
    await expectAccessible(page, "search");
    await page.keyboard.press("5");
    await shown("canvas").toHaveLength(2);
    await expectAccessible(page, "health");
    expect(faults).toEqual([]);
  },
);
