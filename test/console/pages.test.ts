// The console on a swarm that changes under it: live repair, an outage, and consensus.
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { bed } from "../support/bed.ts";
import { running, scratchFolder } from "../support/cli.ts";
import { modelServer } from "../support/model-server.ts";
import { expectAccessible } from "./axe.ts";
import { chromiumPath, launch } from "./browser.ts";
import { button, expectInSight, newWindow, texts, visit } from "./page.ts";
import { lie, linkOf, research, truth } from "./research-swarm.ts";

describe.runIf(chromiumPath)("the console in Chromium", { timeout: 300_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser?.close());

  const open = async (link: string) => (await newWindow(browser))(link);

  test("a shift: sign in, correct a lie as it arrives, retry a parked trigger, and search through an outage", async () => {
    const swarm = await research();
    const link = new URL(await linkOf(swarm, "ada"));
    const page = await open(link.origin);
    await page.getByLabel("Token").fill("guess");
    await button(page, "Sign in").click();
    await page.getByText("That token is not one of this board's.").waitFor();
    await page.getByLabel("Token").fill(link.searchParams.get("token"));
    await button(page, "Sign in").click();
    await page.getByText("Nothing waits for you").waitFor();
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
    await expectAccessible(page, "repaired");

    await swarm.find(lie);
    await page.getByRole("link", { name: "study" }).click();
    await texts(page, ".report .written").toEqual([lie, truth]);
    await texts(page, ".report .notice b").toEqual(["Withdrawn: do not act on this."]);

    await swarm.local.replicas("verifier")[0].stop();
    const { seq: unchecked } = await swarm.board.append(
      "findings",
      { text: lie },
      { sources: ["javascript:document.title=1"] },
    );
    await visit(page, `entry/${unchecked}`);
    await texts(page, "bdi.address").toEqual(["javascript:document.title=1"]);
    await texts(page, "header .badge.unchecked").toEqual(["Not checked"]);

    let isBroken = true;
    swarm.runAgent("worker", {
      on: "jobs",
      handle(_, { write }) {
        if (isBroken) throw new Error("<b>the model is down</b>");
        write("notes", "done at last");
      },
    });
    await swarm.board.append("jobs", "work");
    await page.keyboard.press("5");
    await page.getByText("worker gave up on 1 trigger.").waitFor();
    await page.getByText("Handler failed. <b>the model is down</b>").waitFor();
    await page.getByText("Last error: <b>the model is down</b>").waitFor();
    await texts(page, "canvas").toHaveLength(2);
    await expectAccessible(page, "health");
    isBroken = false;
    await button(page, "Retry").click();
    await swarm.board.waitFor({ topics: ["notes"], where: ({ body }) => body === "done at last" });
    await page.getByText("worker gave up on 1 trigger.").waitFor({ state: "detached" });

    await swarm.local.replicas("review")[0].stop();
    await page.getByText("The connection to the review service is lost").waitFor();
    await page.keyboard.press("/");
    await page.getByLabel("Search", { exact: true }).fill("at last");
    await page.getByText("The review service does not answer.").waitFor();
    await expectAccessible(page, "outage");
    swarm.local.start("review");
    await texts(page, "tbody .excerpt").toEqual(["done at last"]);
  });

  test("a decision shows its lot, miners, votes and vetoes, and what a person has done to it since", async () => {
    let answers = 0;
    const scored = new Map<string, string[]>();
    // Three members give each answer. The miners are unsure of both, and veto an answer's second text.
    const server = await modelServer(({ messages }) => {
      const asked = messages.map(({ content }) => content).join("\n");
      if (asked.startsWith("Group")) return JSON.stringify({ groups: [[1], [2]] });
      if (!asked.startsWith("Judge")) {
        const final = answers++ % 2 ? "Sydney" : "Canberra";
        return JSON.stringify({ reasoning: `Atlas ${answers} says that it is ${final}.`, final });
      }
      const [text, final] = /Atlas \d says that it is (\w+)/.exec(asked);
      scored.set(final, [...new Set(scored.get(final)).add(text)]);
      const veto = scored.get(final)[1] === text;
      const reason = veto ? "It advertises an atlas." : "Plausible.";
      return JSON.stringify({ consistency: 6, redundancy: 9, relevance: 7, reason, veto });
    });
    const model = `model: { url: "${server.url}", name: tiny }`;
    const swarm = await bed(`board: vote\n${model}\nconsensus: { version: 2, members: 6, miners: 2, replyMs: 60000 }`, {
      without: ["verifier"],
    });
    const page = await open(`${await linkOf(swarm)}#/decisions`);
    await page.getByText("No question has been put to a vote").waitFor();
    await swarm.board.append("consensus/questions", { text: "What is the capital of Australia?" });
    await texts(page, ".row .badge").toEqual(["Decided", "By lot"]);
    await page.getByText("A lot broke a tie between 2 different answers").waitFor();
    await texts(page, `[aria-label="Miners' answers"] li`).toEqual(
      Array(2).fill(expect.stringMatching(/answers (Sydney|Canberra)/)),
    );
    await page.getByText(/2 of 2 miners accepted node-\d's proposal in round 1/).waitFor();
    await texts(page, ".votes .badge").toEqual(["Accepts", "Accepts"]);
    await expectInSight(page, ".facts > div:last-child dd");
    await page.getByText("It advertises an atlas.").first().waitFor();
    await texts(page, ".matrix td").toContain("6 · 9 · 7");
    await page.getByRole("img", { name: "Each member's stake after each block" }).waitFor();
    // A narrow screen shows the list until a decision is chosen.
    await page.locator(".row a").click();
    await expectAccessible(page, "decision");

    await swarm.idle();
    const seq = Number((await page.locator(".facts .seqs a").textContent()).slice(1));
    await swarm.rule("retract", seq);
    await texts(page, ".row .badge").toEqual(["Retracted", "By lot"]);
    await page.getByText("This decision was retracted. Do not act on it.").waitFor();
    await swarm.rule("undo", seq);
    await swarm.correct(seq, { ...(await swarm.board.get(seq)).body, final: "Canberra, since 1913" });
    await texts(page, ".row .badge").toEqual(["Corrected", "By lot"]);
    await page.getByRole("region", { name: "Outcome" }).getByText("Canberra, since 1913").waitFor();
    await texts(page, ".facts s").toHaveLength(1);
    await expectAccessible(page, "corrected-decision");
  });

  test("demo --open leaves a case to triage, and ends cleanly", async () => {
    const demo = await running(await scratchFolder(), ["demo", "--open"], /Ctrl-C stops the demo/);
    const page = await open(/Review console: (.+)/.exec(demo.output)[1]);
    await texts(page, "mark").toEqual(["42%", "4.2%"]);
    expect(page.url()).not.toContain("token");
    expect(await demo.stop()).toBe(0);
  });
});
