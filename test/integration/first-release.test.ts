// Runs the first release's own client: SWARMBOARD_TEST_FIRST_RELEASE=DIR npm test -- first-release
// DIR is a built checkout of it. Without one, erasable.test.ts covers the same refusals with a raw client.
import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { loadSwarm } from "@swarmboard/config";
import { applySwarm } from "@swarmboard/deploy";
import { expect, onTestFinished, test } from "vitest";
import { swarmFolder, upIn } from "../support/operating.ts";
import { isInBrokerFiles } from "../support/raw.ts";

const checkout = process.env.SWARMBOARD_TEST_FIRST_RELEASE ?? "";
const yaml = `
board: upgraded
topics: { notes: , summaries: }
agents:
  busy: { reads: notes, writes: summaries, attemptsMax: 1 }
  idle: { reads: summaries, writes: notes, attemptsMax: 20 }
`;

test.runIf(checkout)(
  "first-release clients stop on an erasable board, store no plain text and lose no work",
  async () => {
    const sdk = pathToFileURL(resolve(checkout, "dist/index.js")).href;
    const folder = await swarmFolder(yaml, onTestFinished);
    const { local, board, output, run } = await upIn(folder, [], onTestFinished);
    const startOld = (name, agent) => {
      const program = `const { runAgent } = await import(${JSON.stringify(sdk)}); await runAgent(${agent});`;
      return local.start(name, [process.execPath, "--input-type=module", "-e", program], {
        SWARMBOARD_LOG_LEVEL: "info",
      });
    };
    const hasPrinted = (pattern) => expect.poll(() => output.join("\n")).toMatch(pattern);
    const old = await import(sdk);
    const connected = await old.connect(local.access("idle"));
    onTestFinished(() => connected.close());
    const busy = startOld(
      "busy",
      `{ on: "notes", async handle(_, { write }) {
      await new Promise((resume) => process.once("SIGUSR2", resume) && console.log("paused " + process.pid));
      for (const body of ["secret-first", "secret-second"]) write("summaries", body);
    } }`,
    );
    const idle = startOld("idle", `{ on: "summaries", handle() {} }`);
    await connected.append("notes", "stored before");
    await hasPrinted(/paused \d+/);
    await hasPrinted(/"idle".*"ready"/);

    await writeFile(join(folder, "swarm.yaml"), `${yaml}erasable: true\n`);
    await applySwarm(await loadSwarm(folder), { url: local.broker.url, stateFolder: local.stateFolder });
    await expect(connected.append("notes", "secret-append")).rejects.toThrow(/erasable.*upgrade Swarmboard/);
    await expect(old.connect(local.access("idle"))).rejects.toThrow("Upgrade Swarmboard");
    process.kill(Number(/paused (\d+)/.exec(output.join())?.[1]), "SIGUSR2");
    await board.append("summaries", "written after");
    for (const name of ["busy", "idle"]) await hasPrinted(new RegExp(`"${name}".*upgrade Swarmboard`, "i"));
    await Promise.all([busy.stop(), idle.stop()]);
    expect([await isInBrokerFiles(local, "stored before"), await isInBrokerFiles(local, "secret-")]).toEqual([
      true,
      false,
    ]);

    const handled: unknown[] = [];
    run("busy", { on: "notes", handle: ({ body }) => void handled.push(body) });
    run("idle", { on: "summaries", handle: ({ body }) => void handled.push(body) });
    await expect.poll(() => handled.toSorted()).toEqual(["stored before", "written after"]);
  },
);
