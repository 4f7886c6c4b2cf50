// Measures the console on a large board: npx tsx test/console/scale.ts [ENTRIES] [SCREENSHOT]
import { readFileSync } from "node:fs";
import { openReader, VerdictLog } from "@swarmboard/board";
import { startTestBed } from "@swarmboard/testing";
import { consoleLink } from "../../packages/cli/src/console-link.ts";
import { launch } from "./browser.ts";

const [entries = 100_000, screenshot] = [Number(process.argv[2]) || undefined, process.argv[3]];
const yaml = "board: scale\ntopics: { findings: { claims: text } }\nbroker: { sync: lazy }";
const swarm = await startTestBed({ yaml, without: ["verifier", "review"] });
const verifier = await openReader(swarm.local.access("verifier"));
const browser = await launch();
try {
  const root = await seed();
  let startMs = performance.now();
  const review = swarm.local.start("review");
  const url = await consoleLink(swarm.local, AbortSignal.timeout(600_000));
  console.log(`review reads the board and serves: ${Math.round(performance.now() - startMs)} ms`);
  await swarm.idle({ timeoutMs: 600_000 });
  const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
  page.setDefaultTimeout(120_000);
  const time = async (name: string, act: () => Promise<unknown>, shown: string) => {
    startMs = performance.now();
    await act();
    while (!(await page.locator(shown).count())) {
      if (performance.now() - startMs > 120_000) throw new Error(`${name} never finished`);
      await page.waitForTimeout(10);
    }
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
    console.log(`${name}: ${Math.round(performance.now() - startMs)} ms`);
  };
  const go = (place: string) => () => page.evaluate(`location.hash = "#/${place}"`);
  await time("sign in and show the board", () => page.goto(`${url}#/board`), "tbody tr");
  await time("search for a common word", go("board?q=accuracy"), "tbody mark");
  await time("search the whole board in vain", go("board?q=absent"), ".empty");
  await time("health", go("health"), "canvas");
  await time("a case with a 1,000-node lineage", go(`entry/${root}`), ".node:nth-of-type(1000)");
  await time("the inbox", go(`inbox/${root + 1}`), ".row");
  console.log(await page.locator(".bulk").textContent());
  await go(`inbox/${root}`)();
  await page.locator(".node:nth-of-type(1000)").waitFor();
  await time("preview its retraction", () => page.keyboard.press("r"), ".preview li");
  await time("retract, until the graph shows it", () => page.keyboard.press("Control+Enter"), ".node.tainted");
  if (screenshot) await page.screenshot({ path: screenshot });
  if (process.platform === "linux") {
    console.log(
      `review's peak memory: ${/VmHWM:\s+(.+)/.exec(readFileSync(`/proc/${review.pid}/status`, "utf8"))?.[1]}`,
    );
  }
} finally {
  await browser.close();
  await verifier.session.close();
  await swarm.stop();
}

/** Every entry has a verdict, and one in ten waits for a person. The first has 999 descendants. */
async function seed(): Promise<number> {
  const verdicts = new VerdictLog(verifier.session);
  const write = async (index: number, cites: number[] = []) => {
    const text = `In trial ${index}, reranking changed accuracy by ${(index % 97) / 10}% over the baseline, on a held-out set.`;
    const task = `task-${Math.floor(index / 1000)}`;
    const { seq } = await swarm.board.append(
      "findings",
      { text },
      { task, cites, sources: [`https://example.org/${index}`] },
    );
    const verdict = index === 0 ? "contradicted" : index % 10 === 0 ? "unverifiable" : "supported";
    const rest = { reason: "Seeded.", basis: "sources", parts: [], sources: [], judge: "seed" };
    await verdicts.add({ entry: seq, topic: "findings", writer: "operator", task, verdict, ...rest }, 0);
    return seq;
  };
  const tree = [await write(0)];
  for (let index = 1; index < 1000; index++) tree.push(await write(index, [tree[Math.floor((index - 1) / 10)]]));
  for (let at = 1000; at < entries; at += 250)
    await Promise.all(Array.from({ length: 250 }, (_, index) => write(at + index)));
  return tree[0];
}
