// Each service's real credentials on a plain NATS client. Every route is first shown to work where it is
// meant to, so that no silence is an accident.
import { createInbox, headers } from "@nats-io/transport-node";
import { dial, StreamLog } from "@swarmboard/board";
import { apiPrefix, consumerName } from "@swarmboard/core";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { forge, raw } from "../support/raw.ts";

let swarm: TestBed;

beforeAll(async () => {
  const yaml = `
board: isolation
topics: { open: , owned: { contention: owned } }
agents: { mallory: { reads: open, writes: open }, alice: { reads: open, writes: [open, owned] } }`;
  swarm = await startTestBed({ yaml, without: ["verifier", "review"] });
});
afterAll(() => swarm?.stop());

const patient = { timeout: 30_000 };
const ask = (session, subject, data = "", options = {}) =>
  session.nc.request(subject, data, { ...patient, ...options });
const isRefused = (request) => expect(request).rejects.toThrow(/no responders/i);
const pull = (session) =>
  `${session.api}.CONSUMER.MSG.NEXT.${session.subjects.boardStream}.${session.identity === "verifier" ? consumerName("verifier") : consumerName(session.identity, "open")}`;

/** With no message id, so that the broker would not drop a copy of it as a duplicate. */
const storePlain = () => forge(swarm.operator.session, { topic: "open" });

/** Each makes the broker itself send a message to `reply`. */
const routes = {
  "the reply of an API call": async (session, reply) =>
    session.nc.publish(`${session.api}.STREAM.INFO.${session.subjects.boardStream}`, "", { reply }),
  "the reply of a publish": async (session, reply) => {
    const { subjects, identity } = session;
    const own = identity === "verifier" ? subjects.checkpoint : subjects.template(identity, "0");
    session.nc.publish(own, "x", { reply });
  },
  "the reply of a direct get": async (session, reply) => {
    const request = JSON.stringify({ seq: await storePlain() });
    session.nc.publish(`${session.api}.DIRECT.GET.${session.subjects.boardStream}`, request, { reply });
  },
  "the reply of a pull": async (session, reply) => {
    await storePlain();
    session.nc.publish(pull(session), '{"batch":1,"expires":20000000000}', { reply });
  },
  "the reply of a +NXT ack": async (session, reply) => {
    await Promise.all([storePlain(), storePlain()]);
    const delivered = await new Promise((resolve) => {
      const inbox = createInbox();
      session.nc.subscribe(inbox, { max: 1, callback: (_, msg) => resolve(msg) });
      session.nc.publish(pull(session), '{"batch":1}', { reply: inbox });
    });
    session.nc.publish(delivered.reply, "+NXT", { reply });
  },
};

const targets = {
  "another writer's subject": (subjects, tag) =>
    subjects.entry({ topic: "open", writer: "alice", task: tag, key: null }),
  "the rulings": (subjects) => subjects.standing,
};

describe.each(["verifier", "mallory"])("%s", (identity) => {
  test.each(
    Object.entries(routes).flatMap((route) =>
      Object.entries(targets).map((target) => [route[0], target[0], route[1], target[1]]),
    ),
  )("cannot use %s to write %s", async (name, _, route, targetOf) => {
    const session = await raw(swarm, identity);
    const target = targetOf(session.subjects, `${identity} ${name}`);
    // The control: the broker does send the message, and it arrives in the sender's own account.
    const arrived = new Promise((resolve) => session.nc.subscribe(target, { max: 1, callback: resolve }));
    await route(session, target);
    await arrived;
    await swarm.board.append("open", "a later write, stored after anything that the route stored");
    expect(await swarm.operator.log.last(target)).toBeUndefined();
  });

  test("cannot publish as another, on an owned topic, as review, or a charter", async () => {
    const session = await raw(swarm, identity);
    const { subjects } = session;
    const entry = (topic, writer) => subjects.entry({ topic, writer, task: "t", key: null });
    const before = await swarm.operator.log.position();
    const rulings = [subjects.standing, subjects.charter, subjects.release("open"), subjects.rerun("alice", "open")];
    for (const subject of [
      entry("open", "alice"),
      entry("open", "review"),
      entry("owned", identity),
      ...rulings,
      subjects.progress,
    ]) {
      await isRefused(ask(session, subject, "x"));
    }
    expect(await swarm.operator.log.position()).toBe(before);
  });

  test("cannot ask the review service for a ruling, as the operator can", async () => {
    const [session, review, operator] = [
      await raw(swarm, identity),
      await raw(swarm, "review"),
      await raw(swarm, "operator"),
    ];
    review.nc.subscribe(review.subjects.review(), { callback: (_, msg) => void msg.respond("heard") });
    await review.nc.flush();
    expect((await ask(operator, review.subjects.review("decide"))).string()).toBe("heard");
    await isRefused(ask(session, review.subjects.review("decide")));
  });
});

test.each(Object.keys(routes).slice(0, 3))(
  "control: inside the streams' own account, %s does store a message",
  async (name) => {
    const admin = await raw(swarm, "admin");
    const target = targets["another writer's subject"](admin.subjects, `control ${name}`);
    await routes[name](admin, target);
    await expect.poll(() => swarm.operator.log.last(target)).toBeDefined();
  },
);

test("control: each identity can write what is its own", async () => {
  const [alice, review, verifier] = [
    await raw(swarm, "alice"),
    await raw(swarm, "review"),
    await raw(swarm, "verifier"),
  ];
  expect(await forge(alice, { topic: "owned" })).toBeGreaterThan(0);
  expect((await ask(review, review.subjects.release("open"), "x")).json().seq).toBeGreaterThan(0);
  expect((await ask(verifier, verifier.subjects.verdict(1), "x")).json().seq).toBeGreaterThan(0);
});

test("the verifier has no subject on the board, not even under its own name", async () => {
  const verifier = await raw(swarm, "verifier");
  for (const topic of ["open", null])
    await isRefused(ask(verifier, verifier.subjects.entry({ topic, writer: "verifier", task: "t", key: null }), "x"));
});

test("an agent can neither read, overhear nor write verdicts and evidence", async () => {
  const [mallory, verifier, operator] = [
    await raw(swarm, "mallory"),
    await raw(swarm, "verifier"),
    await raw(swarm, "operator"),
  ];
  const { subjects } = mallory;
  const heard = { mallory: [], operator: [] };
  const ears = [mallory, operator].map(({ nc, identity }) =>
    nc.subscribe(">", { callback: (_, { subject }) => void heard[identity].push(subject) }),
  );
  await Promise.all([mallory.nc.flush(), operator.nc.flush()]);
  await ask(verifier, subjects.verdict(2), "secret");
  await ask(verifier, subjects.evidence("0"), "secret");
  await swarm.board.append("open", "heard by all", { task: "overheard" });
  for (const subjectsHeard of Object.values(heard))
    await expect.poll(() => subjectsHeard.join()).toContain("overheard");
  expect(heard.operator.join()).toContain(subjects.verdict(2));
  expect(heard.mallory.join()).not.toMatch(/verdict|evidence/i);
  for (const ear of ears) ear.unsubscribe();

  for (const stream of [subjects.verdictStream, subjects.evidenceStream]) {
    for (const call of ["DIRECT.GET", "STREAM.MSG.GET"]) {
      expect((await ask(operator, `${apiPrefix}.${call}.${stream}`, '{"seq":1}')).data.length).toBeGreaterThan(0);
      await isRefused(ask(mallory, `${apiPrefix}.${call}.${stream}`, '{"seq":1}'));
    }
    const direct = await ask(mallory, `$JS.API.STREAM.MSG.GET.${stream}`, '{"seq":1}').then(
      (msg) => msg.json(),
      (error) => ({ error }),
    );
    expect(direct.error).toBeDefined();
  }
  await isRefused(ask(mallory, subjects.verdict(2), "x"));
  await isRefused(
    ask(mallory, `${apiPrefix}.CONSUMER.MSG.NEXT.${subjects.boardStream}.${consumerName("alice", "open")}`, "1"),
  );
});

test.each(["mallory", "verifier", "review", "operator"])(
  "%s cannot delete, purge, reconfigure or make a consumer",
  async (identity) => {
    const session = await raw(swarm, identity);
    const { boardStream } = session.subjects;
    const before = await swarm.operator.log.info();
    for (const call of ["STREAM.MSG.DELETE", "STREAM.PURGE", "STREAM.DELETE", "STREAM.UPDATE", "CONSUMER.CREATE"]) {
      await isRefused(ask(session, `${apiPrefix}.${call}.${boardStream}`, '{"seq":1}'));
      const direct = await ask(session, `$JS.API.${call}.${boardStream}`, '{"seq":1}').then(
        (msg) => msg.json(),
        (error) => ({ error }),
      );
      expect(direct.error).toBeDefined();
    }
    const { state, config } = await swarm.operator.log.info();
    expect([state.messages, state.consumer_count, config]).toEqual([
      before.state.messages,
      before.state.consumer_count,
      before.config,
    ]);
  },
);

test("the stream itself refuses deletion, even to the admin, who can reach that API", async () => {
  const admin = await dial(swarm.local.broker.url, swarm.local.keyring.credentials.get("admin"));
  try {
    const { boardStream } = admin.subjects;
    await expect(admin.call(`STREAM.MSG.DELETE.${boardStream}`, { seq: 1 })).rejects.toThrow(/not permitted/);
    await expect(admin.call(`STREAM.PURGE.${boardStream}`)).rejects.toThrow(/not permitted/);
    expect(await new StreamLog(admin, boardStream).get(1)).toBeDefined();
  } finally {
    await admin.close();
  }
});

test.each([
  ["Nats-Rollup", "all"],
  ["Nats-TTL", "1s"],
  ["Nats-Schedule", "@at 2099-01-01T00:00:00Z"],
  ["Nats-Incr", "+1"],
])("a write with the header %s is refused", async (name, value) => {
  const mallory = await raw(swarm, "mallory");
  const subject = mallory.subjects.entry({ topic: "open", writer: "mallory", task: "t", key: null });
  const withHeader = (header) => {
    const given = headers();
    given.set(header, value);
    return ask(mallory, subject, "", { headers: given }).then((msg) => msg.json());
  };
  const { seq } = await withHeader("Harmless");
  expect((await withHeader(name)).error).toBeDefined();
  expect((await swarm.operator.log.info()).state).toMatchObject({ first_seq: 1, last_seq: seq, messages: seq });
});
