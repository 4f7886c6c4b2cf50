import { execFile } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { parseSwarm, readCallerTokens, servicesOf } from "@swarmboard/config";
import { composeFileOf, freePort } from "@swarmboard/deploy";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { gate } from "../support/bed.ts";
import { cli, scratchFolder } from "../support/cli.ts";

const tokenOf = (caller) => `${caller}-0123456789abcdef`;

describe("in a running swarm", () => {
  const slow = gate();
  let swarm: TestBed;
  let origin: string;

  beforeAll(async () => {
    for (const name of ["shop", "shop2", "hasty", "idle"]) vi.stubEnv(`${name.toUpperCase()}_TOKEN`, tokenOf(name));
    const port = await freePort(0);
    origin = `http://127.0.0.1:${port}`;
    const yaml = `
board: gateway
topics: { questions:, notes:, answers: { output: true } }
agents:
  answerer: { reads: questions, writes: answers, attemptsMax: 1, concurrency: 8 }
gateway:
  port: ${port}
  bodyMax: 64KiB
  callers:
    shop: { tokenEnv: SHOP_TOKEN, writes: [questions, notes] }
    shop2: { tokenEnv: SHOP2_TOKEN, writes: questions }
    hasty: { tokenEnv: HASTY_TOKEN, writes: questions, requestsPerMinuteMax: 3 }
    idle: { tokenEnv: IDLE_TOKEN, writes: questions, openRequestsMax: 1 }
    unset: { tokenEnv: UNSET_TOKEN, writes: questions }
`;
    const handle = async ({ body: { text } }, { write }) => {
      if (text === "fail") throw new Error("no such customer");
      if (text === "slow") await slow.opened;
      write("answers", { text: `Re: ${text}` });
    };
    swarm = await startTestBed({ yaml, agents: { answerer: { on: "questions", handle } } });
    await vi.waitFor(async () => expect((await fetch(`${origin}/healthz`)).status).toBe(200), { timeout: 60_000 });
  });

  afterAll(async () => {
    slow.open();
    await swarm?.stop();
    vi.unstubAllEnvs();
  });

  const send = (caller, path, body, { headers, ...options } = {}) =>
    fetch(`${origin}/v1/${path}`, {
      ...(body !== undefined && { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) }),
      headers: { authorization: `Bearer ${tokenOf(caller)}`, "content-type": "application/json", ...headers },
      ...options,
    });
  const call = async (...given) => {
    const response = await send(...given);
    return { status: response.status, ...(await response.json()) };
  };
  const submit = (caller, text, key) =>
    call(caller, "tasks", { topic: "questions", body: { text } }, { headers: key && { "idempotency-key": key } });

  async function* eventsOf(response) {
    let unread = "";
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      const events = (unread + text).split("\n\n");
      unread = events.pop();
      for (const event of events) if (event !== ":") yield JSON.parse(/^event: status\ndata: (.*)$/.exec(event)[1]);
    }
  }

  test("the example in the docs gets the result and the report", async () => {
    const page = await readFile(join(import.meta.dirname, "../../docs/how-to/gateway.md"), "utf8");
    const script = /```sh\n(.*?)```/s.exec(page)[1].replace("http://127.0.0.1:7800", origin);
    const { stdout } = await promisify(execFile)("sh", ["-ec", script]);
    expect(stdout).toMatch(/"state":"done".*"body":\{"text":"Re: When is the loan due\?"\}.*\}\]\}.*When is the loan/s);
  });

  test("a key gives one task for each caller, and is refused for another request", async () => {
    const twice = await Promise.all([submit("shop", "注文\n1", "k"), submit("shop", "注文\n1", "k")]);
    expect(twice.map(({ created }) => created).sort()).toEqual([false, true]);
    expect(twice[0].task).toBe(twice[1].task);
    expect(await submit("shop", "another", "k")).toMatchObject({ status: 409, code: "conflict" });
    expect(await submit("shop2", "another", "k")).toMatchObject({ status: 200, created: true });
    expect(await call("shop", `tasks/${twice[0].task}/result`)).toMatchObject({
      status: 200,
      entries: [{ writer: "answerer", standing: "live", body: { text: "Re: 注文\n1" } }],
    });
  });

  test("a caller sees and changes only its own tasks", async () => {
    const { task } = await submit("shop2", "private");
    const planted = `shop:${"0".repeat(32)}`;
    await swarm.board.submit("questions", { text: "the operator's" }, { task: planted });
    const unknown = await call("shop", `tasks/shop:${"f".repeat(32)}`);
    expect(unknown).toMatchObject({ status: 404, code: "unknown_task" });
    for (const name of [task, planted]) {
      for (const path of ["", "/result", "/events", "/report"])
        expect(await call("shop", `tasks/${name}${path}`)).toEqual(unknown);
      expect(await call("shop", `tasks/${name}/cancel`, {})).toEqual(unknown);
      expect(await call("shop", `tasks/${name}/entries`, { topic: "notes", body: 1 })).toEqual(unknown);
    }
    const listed = async (caller) => (await call(caller, "tasks")).tasks.map((one) => one.task);
    expect(await listed("shop2")).toContain(task);
    expect((await listed("shop")).filter((name) => name === planted || !name.startsWith("shop:"))).toEqual([]);
  });

  test("a failure comes with its cause", async () => {
    const { task } = await submit("shop", "fail");
    const message = expect.stringContaining("no such customer");
    expect(await call("shop", `tasks/${task}/result`)).toEqual({ status: 409, code: "task_failed", message });
  });

  test("a task that is going can be added to and cancelled, which ends its events", async () => {
    const { task } = await submit("shop", "slow");
    const events = eventsOf(await send("shop", `tasks/${task}/events`));
    expect((await events.next()).value).toMatchObject({ task, state: "working" });
    expect(await call("shop", `tasks/${task}/result?timeoutMs=100`)).toMatchObject({ status: 408, code: "timeout" });
    const note = { topic: "notes", body: "more", sources: ["file:a.txt"] };
    const { seq } = await call("shop", `tasks/${task}/entries`, note);
    expect(await call("shop", `tasks/${task}/cancel`, "")).toMatchObject({ status: 200, state: "cancelled" });
    let last = {};
    for await (const event of events) last = event;
    expect(last.state).toBe("cancelled");
    expect(await swarm.board.get(seq)).toMatchObject({ task, writer: "gateway", body: "more", standing: "tainted" });
    for (const [path, body] of [["result"], ["entries", note]])
      expect(await call("shop", `tasks/${task}/${path}`, body)).toMatchObject({ status: 409, code: "task_cancelled" });
  });

  test("events tell of a result that is withdrawn after it was delivered", async () => {
    const { task } = await submit("shop", "<script>soon wrong</script>");
    const { result } = await call("shop", `tasks/${task}/result`);
    const report = await send("shop", `tasks/${task}/report?format=html`);
    expect(report.headers.get("content-type")).toMatch("text/html");
    expect(await report.text()).toContain("&#60;script&#62;soon wrong");
    const events = eventsOf(await send("shop", `tasks/${task}/events`));
    let { value: status } = await events.next();
    await swarm.rule("retract", result[0]);
    while (status.withdrawn.length === 0) status = (await events.next()).value;
    await events.return();
    expect(status.withdrawn).toEqual(result);
  });

  const padded = (bytes) => JSON.stringify({ topic: "notes", body: "x" }).padEnd(bytes);
  test.each([
    ["a wrong token", ["nobody", "tasks"], 401, "Bearer"],
    [
      "a caller whose token is not set",
      ["unset", "tasks", undefined, { headers: { authorization: "" } }],
      401,
      "Bearer",
    ],
    ["another's topic", ["shop", "tasks", { topic: "answers", body: 1 }], 403, 'may write "questions", "notes"'],
    ["no body", ["shop", "tasks", { topic: "notes" }], 400, "body: Required"],
    ["an unknown field", ["shop", "tasks", { topic: "notes", body: 1, task: "shop2:1" }], 400, "task"],
    ["broken JSON", ["shop", "tasks", "{"], 400, "JSON"],
    ["a form", ["shop", "tasks", "a=1", { headers: { "content-type": "text/plain" } }], 415, "application/json"],
    ["too long a page", ["shop", "tasks?limit=501"], 400, "limit"],
    ["a byte too many", ["shop", "tasks", padded(65_537)], 413, "65536 bytes"],
  ])("%s is refused", async (_, request, status, cause) => {
    expect(await call(...request)).toMatchObject({ status, message: expect.stringContaining(cause) });
  });

  test("a body at the limit is taken, and so is one with a byte-order mark", async () => {
    for (const body of [padded(65_536), `\uFEFF${padded(0)}\r\n`])
      expect(await call("shop", "tasks", body)).toMatchObject({ status: 200 });
  });

  test("one caller's rate holds up no other", async () => {
    const answers = await Promise.all([1, 2, 3, 4].map(() => send("hasty", "tasks")));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 429]);
    expect(Number(answers.find(({ ok }) => !ok).headers.get("retry-after"))).toBeGreaterThan(0);
    expect((await call("shop", "tasks")).status).toBe(200);
  });

  test("an open stream counts until its client hangs up", async () => {
    const { task } = await submit("idle", "hello");
    const stream = await send("idle", `tasks/${task}/events`);
    expect(await call("idle", "tasks")).toMatchObject({ status: 429, code: "limit_exceeded" });
    await stream.body.cancel();
    await expect.poll(async () => (await call("idle", "tasks")).status).toBe(200);
  });

  test("OpenAPI describes every route, with each field in its place", async () => {
    const { paths } = await (await fetch(`${origin}/v1/openapi.json`)).json();
    expect(Object.values(paths).flatMap(Object.keys)).toHaveLength(9);
    expect(paths["/v1/tasks"].post.parameters).toMatchObject([{ name: "idempotency-key", in: "header" }]);
    const { parameters, requestBody } = paths["/v1/tasks/{task}/entries"].post;
    expect(parameters).toMatchObject([{ name: "task", in: "path" }]);
    expect(requestBody.content["application/json"].schema.required).toEqual(["topic", "body"]);
    expect(paths["/v1/tasks/{task}/events"].get.responses[200].content).toHaveProperty("text/event-stream");
  });

  test("the audit passes, with the gateway's routes and entries", async () => {
    const { stdout } = await cli(swarm.local.swarm.folder, "audit", "--json");
    const { design, history } = JSON.parse(stdout);
    expect([design.flatMap(({ critical, problems }) => (critical ? problems : [])), history.ok]).toEqual([[], true]);
  });

  test("a task is still the caller's after the gateway is killed", async () => {
    const { task } = await submit("shop", "lasting");
    await swarm.local.replicas("gateway")[0].kill();
    if (swarm.local.replicas("gateway").length === 0) swarm.local.start("gateway");
    await vi.waitFor(async () => expect((await call("shop", `tasks/${task}/result`)).state).toBe("done"), 60_000);
  });
});

describe("in swarm.yaml", () => {
  const swarmOf = (text, folder = "/") => parseSwarm(`board: b\ntopics: { t: }\n${text}`, join(folder, "swarm.yaml"));
  const callers = "gateway: { callers: { a: { tokenEnv: A, writes: t }, b: { tokenEnv: B, writes: t } } }";

  test("an agent may be named gateway only where there are no callers", () => {
    const agent = "agents: { gateway: { run: x } }";
    expect(servicesOf(swarmOf(agent)).filter(({ identity }) => identity === "gateway")).toMatchObject([{ run: "x" }]);
    expect(() => swarmOf(`${agent}\n${callers}`)).toThrow("the gateway's name");
  });

  test.each([
    ['"a:b": { tokenEnv: A, writes: t }', "ASCII letters"],
    ["a: { tokenEnv: A }", '"writes"'],
    ["a: { tokenEnv: A, writes: u }", '"u" is not declared'],
  ])("%s is a mistake", (caller, cause) => {
    expect(() => swarmOf(`gateway: { callers: { ${caller} } }`)).toThrow(cause);
  });

  test.each([
    [undefined, "is not set"],
    ["short", "under 16"],
    ["sixteen characters", "a space"],
    [tokenOf("b"), "another caller's"],
  ])("the token %s is not used", (token, cause) => {
    const { tokens, problems } = readCallerTokens(swarmOf(callers), { A: token, B: tokenOf("b") });
    expect([tokens.has("a"), problems[0]]).toEqual([false, expect.stringContaining(cause)]);
  });

  test("up does not start without every token", async () => {
    const folder = await scratchFolder();
    await writeFile(join(folder, "swarm.yaml"), `board: b\ntopics: { t: }\n${callers}`);
    expect(await cli(folder, "up")).toMatchObject({ code: 1, stderr: expect.stringContaining('"a", A, is not set') });
  });

  test("compose publishes its port on loopback, and gives the tokens to no other service", async () => {
    const folder = await scratchFolder();
    const text = composeFileOf(swarmOf(callers, folder), { path: join(folder, "docker-compose.yml") });
    const { services } = parse(text, { merge: true });
    expect(services.gateway.ports.join()).toMatch(/^127\.0\.0\.1:.*7800\}:7800$/);
    expect(Object.keys(services).filter((name) => "A" in (services[name].environment ?? {}))).toEqual(["gateway"]);
  });
});
