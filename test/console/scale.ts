// Measures the console on a large board, on Linux: npx tsx test/console/scale.ts FOLDER [ENTRIES]
// The board is kept in FOLDER, so a second run need not write it again.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { boardOf, openConnection, VerdictLog } from "@swarmboard/board";
import { loadSwarm } from "@swarmboard/config";
import { startLocalSwarm } from "@swarmboard/deploy";
import { askReview } from "@swarmboard/operator";
import { consoleLink } from "../../packages/cli/src/console-link.ts";
import { launch } from "./browser.ts";

const [folder, size = "100000"] = process.argv.slice(2);
if (!folder) throw new Error("Name a folder for the board.");
mkdirSync(folder, { recursive: true });
writeFileSync(
  join(folder, "swarm.yaml"),
  "board: scale\ntopics: { findings: { claims: text } }\nbroker: { sync: lazy }",
);
const local = await startLocalSwarm(await loadSwarm(folder), { include: () => false, onLine() {} });
const [operator, verifier] = await Promise.all(
  ["operator", "verifier"].map((name) => openConnection(local.access(name))),
);
/** The first entry follows the charter. */
const root = 2;
const browser = await launch();
try {
  await seed();
  const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
  page.setDefaultTimeout(600_000);
  let url = "";
  await measure("review reads the board and serves", async () => {
    local.start("review");
    url = await consoleLink(local, AbortSignal.timeout(600_000));
  });
  const shown = (selector: string) =>
    page.evaluate(`new Promise((done) => {
      const look = () => document.querySelector("${selector}") ? requestAnimationFrame(() => setTimeout(done)) : setTimeout(look, 20);
      look();
    })`);
  const step = (name: string, act: () => Promise<unknown>, selector: string) =>
    measure(name, () => act().then(() => shown(selector)));
  const go = (place: string) => () => page.evaluate(`location.hash = "#/${place}"`);
  await step("sign in and show the board", () => page.goto(`${url}#/board`), "tbody tr");
  await step("search for a common word", go("board?query=accuracy"), "tbody mark");
  await step("health", go("health"), "canvas");
  await step("the inbox", go(`inbox/${root + 5000}`), ".row");
  await step("the unsettled claims", go(`unsettled/${root + 5000}`), "[aria-label=Unsettled] .row");
  console.log(await page.locator(".bulk").textContent());
  await step("a case with a 1,000-node lineage", go(`inbox/${root}`), ".node:nth-of-type(1000)");
  await step("preview its retraction", () => page.keyboard.press("r"), ".preview li");
  await step("retract, until the graph shows it", () => page.keyboard.press("Control+Enter"), ".node.tainted");
  await page.screenshot({ path: join(folder, "lineage.png") });
  for (const action of ["restore", "flag"] as const) {
    await askReview(operator.session, "decide", { action, selector: { seqs: [root] }, reviewer: "scale" });
  }
  await step("search the whole board in vain", go("board?query=absent"), ".empty");
  const status = readFileSync(`/proc/${local.replicas("review")[0].pid}/status`, "utf8");
  console.log(`review's peak memory: ${/VmHWM:\s+(.+)/.exec(status)?.[1]}`);
} finally {
  await browser.close();
  await Promise.all([operator, verifier].map(({ session }) => session.close()));
  await local.stop();
}

/** CPU time says more than the clock when the machine has other work. */
async function measure(name: string, act: () => Promise<unknown>): Promise<void> {
  const [before, startMs] = [cpuMs(), performance.now()];
  await act();
  const clock = Math.round(performance.now() - startMs);
  const used = [...cpuMs()].reduce((sum, [pid, ms]) => sum + ms - (before.get(pid) ?? 0), 0);
  console.log(
    `${name}: ${used} ms of CPU, ${clock} ms by the clock (load ${readFileSync("/proc/loadavg", "utf8").split(" ")[0]})`,
  );
}

/** Of the broker, review and the browser: all that descends from this process. */
function cpuMs(): Map<string, number> {
  const used = new Map<string, number>();
  const pids = new Set([String(process.pid)]);
  const rows = readdirSync("/proc").flatMap((pid) => {
    try {
      return /^\d+$/.test(pid)
        ? [
            [
              pid,
              ...readFileSync(`/proc/${pid}/stat`, "utf8")
                .replace(/^.*\) /s, "")
                .split(" "),
            ],
          ]
        : [];
    } catch {
      return [];
    }
  });
  for (const parent of pids) {
    for (const row of rows.filter((fields) => fields[2] === parent)) {
      pids.add(row[0]);
      used.set(row[0], 10 * (Number(row[12]) + Number(row[13])));
    }
  }
  return used;
}

/** Entries have a verdict each, and one in ten waits for a person. The first has 999 descendants. */
async function seed(): Promise<void> {
  const [board, verdicts] = [boardOf(operator), new VerdictLog(verifier.session)];
  const write = async (index: number, cites: number[] = []) => {
    const text = `In trial ${index}, reranking changed accuracy by ${(index % 97) / 10}% over the baseline, on a held-out set.`;
    const task = `task-${Math.floor(index / 1000)}`;
    const { seq } = await board.append(
      "findings",
      { text },
      { task, cites, sources: [`https://example.org/${index}`] },
    );
    const verdict = index === 0 ? "contradicted" : index % 10 === 0 ? "unverifiable" : "supported";
    const rest = { reason: "Seeded.", basis: "sources", parts: [], sources: [], judge: "seed" };
    await verdicts.add({ entry: seq, topic: "findings", writer: "operator", task, verdict, ...rest }, 0);
  };
  let at = (await operator.log.position()) - 1;
  for (; at < 1000; at++) await write(at, at === 0 ? [] : [root + Math.floor((at - 1) / 10)]);
  for (; at < Number(size); at += 250) await Promise.all(Array.from({ length: 250 }, (_, index) => write(at + index)));
  console.log(`the board is at #${await operator.log.position()}`);
}
