import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { context, propagation, trace } from "@opentelemetry/api";
import type { Agent } from "@swarmboard/agent";
import { BoardWriter } from "@swarmboard/board";
import { expect, onTestFinished, test, vi } from "vitest";
import { bed } from "../support/bed.ts";

const yaml = `
board: tracing
topics:
  findings: { claims: text }
  summaries: { claims: text }
  reports:
agents:
  summarizer: { reads: findings, writes: summaries, retryDelayMs: 1 }
  analyst: { reads: summaries, writes: reports }
`;

const relay = (on: string, to: string): Agent => ({ on, handle: ({ body }, { write }) => write(to, body) });

test("with no SDK, a valid context is passed on unchanged and nothing else is", async () => {
  const agents = { summarizer: relay("findings", "summaries"), analyst: relay("summaries", "reports") };
  const swarm = await bed(yaml, { agents, without: ["verifier"] });
  const stamp = { traceparent: `00-${"ab".repeat(16)}-${"cd".repeat(8)}-01`, tracestate: "vendor=1,other=2" };
  const stamps = { valid: stamp, zero: { traceparent: `00-${"0".repeat(32)}-${"cd".repeat(8)}-01` }, none: {} };
  const writer = new BoardWriter(swarm.operator);
  for (const [task, stamp] of Object.entries(stamps)) await writer.write({ topic: "findings", body: "x", task, stamp });
  const reportOf = (task: string) => swarm.board.waitFor({ topics: ["reports"], task });

  expect((await reportOf("valid")).provenance).toMatchObject(stamp);
  expect((await reportOf("zero")).provenance.traceparent).toBeUndefined();
  expect((await reportOf("none")).provenance.traceparent).toBeUndefined();
  const comment = await swarm.board.append("reports", "agreed", { cites: [await reportOf("valid")] });
  expect((await swarm.board.get(comment.seq)).provenance).toMatchObject(stamp);
});

test("with an SDK, one task is one trace across agents, the verifier and a repair", async () => {
  const folder = mkdtempSync(join(tmpdir(), "swarmboard-spans-"));
  const sdk = new URL("../support/span-file.mjs", import.meta.url).href;
  onTestFinished(() => {
    for (const api of [trace, context, propagation]) api.disable();
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  vi.stubEnv("SPAN_FILE", join(folder, "spans")).stubEnv("NODE_OPTIONS", `--import ${sdk}`);
  await import(sdk);
  const tracer = trace.getTracer("user");
  let hasFailed = false;
  const summarizer: Agent = {
    on: "findings",
    handle({ body, task }, { write }) {
      tracer.startSpan("own work").end();
      if (task === "bare" && !hasFailed) {
        hasFailed = true;
        throw new RangeError("secret text");
      }
      write("summaries", body);
    },
  };
  const swarm = await bed(yaml, { agents: { summarizer, analyst: relay("summaries", "reports") } });
  const request = tracer.startSpan("request");
  const post = (task: string) => swarm.board.append("findings", { text: "It rose 42%." }, { task });
  const finding = await context.with(trace.setSpan(context.active(), request), () => post("traced"));
  await post("bare");
  await swarm.idle();
  const spans = () =>
    readFileSync(process.env.SPAN_FILE, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const ofTask = (task: string) => spans().filter(({ attributes }) => attributes["swarmboard.task"] === task);
  const tracesOf = (task: string) => [...new Set(ofTask(task).map(({ traceId }) => traceId))];

  const { traceId, spanId } = request.spanContext();
  const traced = spans().filter((span) => span.traceId === traceId);
  const names = new Map([[spanId, "request"], ...traced.map((span) => [span.spanId, span.name])]);
  expect(traced.map(({ name, parent }) => `${names.get(parent)} > ${name}`).sort()).toEqual([
    "handle findings > handle summaries",
    "handle findings > own work",
    "handle findings > verify summaries",
    "request > handle findings",
    "request > verify findings",
  ]);
  expect(new Set(traced.map(({ pid }) => pid)).size).toBe(2);
  expect(ofTask("bare")).toHaveLength(5);
  expect(tracesOf("bare")).toEqual([expect.not.stringMatching(traceId)]);
  const failed = ofTask("bare").filter(({ status }) => status.code === 2);
  expect(failed.map(({ attributes }) => attributes["error.type"])).toEqual(["RangeError"]);
  expect(JSON.stringify(spans())).not.toContain("secret");

  await swarm.correct(finding.seq, { text: "It rose 4.2%." });
  await swarm.idle();
  expect(ofTask("traced").length).toBeGreaterThan(4);
  expect(tracesOf("traced")).toEqual([traceId]);
});
