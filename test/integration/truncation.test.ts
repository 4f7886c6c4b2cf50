import { readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { boardOf, dial, openConnection, publish, StreamLog, untilIdle, VerdictLog } from "@swarmboard/board";
import { expect, onTestFinished, test } from "vitest";
import { swarmboard, swarmFolder, upIn } from "../support/operating.ts";

const yaml = `
board: torn
topics: { findings: { claims: text } }
agents: { finder: { writes: findings } }
verifier: { sources: { folders: sources } }`;

async function newSwarm() {
  const folder = await swarmFolder(yaml, onTestFinished);
  await mkdir(join(folder, "sources"), { recursive: true });
  writeFileSync(join(folder, "sources", "plant.txt"), "The plant opened in 2019. It employs 240 people.");
  return folder;
}

/** Cuts the board's file inside its last entry, as a disk that lost a write would. */
function tear(folder, keepsIndex = false) {
  const data = join(folder, ".swarmboard", "data");
  const files = readdirSync(data, { recursive: true, encoding: "utf8" }).filter((name) => name.includes("BOARD_"));
  const block = join(
    data,
    files.find((name) => name.endsWith(".blk")),
  );
  truncateSync(block, readFileSync(block).lastIndexOf("entry.torn.findings") + 100);
  // The index is written at a clean stop. With it, the broker leaves the lost numbers empty.
  if (!keepsIndex) rmSync(join(block, "..", "index.db"), { force: true });
}

test.each(["crash", "clean stop"])(
  "a board torn after a %s is refused until it is recovered, and then a false claim gets its own verdict",
  async (how) => {
    const folder = await newSwarm();
    const sources = [pathToFileURL(join(folder, "sources", "plant.txt")).href];
    const services = ["verifier", "review"];
    const idle = ({ operator }) => untilIdle(operator, () => new Set(services), 60_000);
    const before = await upIn(folder, services, onTestFinished);
    const kept = await before.board.append("findings", { text: "The plant employs 900 people." }, { sources });
    const lost = await before.board.append("findings", { text: "The plant employs 240 people." }, { sources });
    await idle(before);
    const reached = await before.operator.log.position();
    await before.board.close();
    await before.local.stop();
    tear(folder, how === "clean stop");

    await expect(upIn(folder, services, onTestFinished).then(() => "started")).rejects.toMatchObject({
      code: "board_truncated",
      message: expect.stringContaining("swarmboard recover"),
    });
    expect(await swarmboard(folder, ["recover"])).toContain(`Records lost: ${reached - lost.seq + 1}.`);

    const after = await upIn(folder, services, onTestFinished);
    const next = await after.board.append("findings", { text: "The plant employs 17 people." }, { sources });
    await idle(after);
    expect(next.seq).toBeGreaterThan(reached);
    expect((await new VerdictLog(after.operator.session).latest(next.seq))?.verdict).toBe("contradicted");
    const { entries, skipped } = await after.board.read();
    expect(skipped).toEqual([]);
    expect(entries.map(({ seq, standing }) => [seq, standing])).toEqual([
      [kept.seq, "flagged"],
      [next.seq, "flagged"],
    ]);
    expect(await swarmboard(folder, ["recover"])).toContain("nothing was changed");
  },
);

test("when the broker comes back shorter, running clients stop and new ones are refused", async () => {
  const folder = await newSwarm();
  const { local, open, operator } = await upIn(folder, [], onTestFinished);
  const [finder, review] = [boardOf(await open("finder")), await open("review")];
  await finder.append("findings", { text: "kept" });
  const { seq } = await finder.append("findings", { text: "lost" });
  await review.state.setProgress({ through: seq, ruling: 0, verdicts: 0, pending: 0 });
  const pid = local.broker.pid();
  process.kill(pid, "SIGSTOP");
  tear(folder);
  process.kill(pid, "SIGKILL");

  await expect.poll(() => operator.session.reconnections).toBe(1);
  await expect
    .poll(() => finder.append("findings", { text: "late" }).catch(({ code }) => code))
    .toBe("board_truncated");
  await expect(openConnection(local.access("finder"))).rejects.toMatchObject({ code: "board_truncated" });
  expect(await operator.log.position()).toBe(seq - 1);
});

test("a client notices that the last record it saw has been replaced", async () => {
  const { local, open } = await upIn(await newSwarm(), [], onTestFinished);
  const finder = await open("finder");
  const admin = await dial(local.broker.url, local.keyring.credentials.get("admin"));
  onTestFinished(() => admin.close());
  const other = { subject: admin.subjects.lost, data: Buffer.from("what took its place") };
  const { seq } = await publish(admin, new StreamLog(admin, admin.subjects.boardStream), [other]);
  finder.session.noteStored(finder.log.stream, seq, Buffer.from("what it saw"));
  await finder.session.nc.reconnect();
  await expect.poll(() => finder.log.position().catch(({ code }) => code)).toBe("board_truncated");
});
