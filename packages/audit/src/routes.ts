// What each identity may reach, derived from the charter alone. It shares no code with what writes the
// broker's configuration, so that a mistake there is found here.
import { builtIn, type Charter, consumerName, findAgent, isErasable, resourceName, Subjects } from "@swarmboard/core";
import type { BrokerFacts, Route } from "./broker-facts.ts";

export interface Excess {
  /** Undefined for an account that is no identity's. */
  identity: string | undefined;
  account: string;
  route: Route;
  /** Whether it lets the account see the verifier's side, and whether that is all it does. */
  isLeak: boolean;
  isOnlyLeak: boolean;
  /** Whether it reaches the key stream. */
  reachesKeys: boolean;
}

/** Every import that gives an account more of this board than its identity needs. */
export function excessRoutes({ charter, servers, streamAccount }: BrokerFacts): Excess[] {
  const subjects = new Subjects(charter.name);
  const owners = new Map(charter.identities.map(({ name }) => [resourceName(charter.name, name), name]));
  const closed = [subjects.verdictStream, subjects.evidenceStream];
  const secrets = closed.flatMap((stream) => [
    ...reads(stream),
    `$JS.API.CONSUMER.MSG.NEXT.${stream}.*`,
    subjects.feed(stream, ">"),
  ]);
  const { keyStream } = subjects;
  const keyRoutes = ["*", "*.*", "*.*.*"].flatMap((call) => [
    `$JS.API.${call}.${keyStream}`,
    `$JS.API.${call}.${keyStream}.>`,
  ]);
  keyRoutes.push(subjects.contentKey({}), subjects.feed(keyStream, ">"));
  const excess = new Map<string, Excess>();
  for (const [account, routes] of servers.flatMap(({ imports }) => [...imports])) {
    const identity = owners.get(account);
    const allowed = identity === undefined ? [] : allowance(charter, subjects, identity, streamAccount);
    for (const route of routes) {
      // Other boards may share the broker.
      if (identity === undefined && !owners.has(route.account) && route.account !== streamAccount) continue;
      const isAllowed = allowed.some(
        ({ type, account: to, subject }) =>
          type === route.type && to === route.account && covers(subject, route.subject),
      );
      if (isAllowed) continue;
      const isLeak = !mayReadVerdicts(charter, identity) && secrets.some((secret) => overlaps(secret, route.subject));
      const isOnlyLeak = isLeak && secrets.some((secret) => covers(secret, route.subject));
      const reachesKeys = isErasable(charter) && keyRoutes.some((keys) => overlaps(keys, route.subject));
      excess.set(JSON.stringify([account, route]), { identity, account, route, isLeak, isOnlyLeak, reachesKeys });
    }
  }
  return [...excess.values()];
}

/** Whether every subject that `inner` matches is matched by `outer`. */
export function covers(outer: string, inner: string): boolean {
  const [outers, inners] = [outer.split("."), inner.split(".")];
  for (const [index, token] of outers.entries()) {
    const other = inners[index];
    if (other === undefined) return false;
    if (token === ">") return true;
    if (other === ">" || (token !== "*" && token !== other)) return false;
  }
  return outers.length === inners.length;
}

export function seesVerdicts(identity: string | undefined): boolean {
  return [builtIn.admin, builtIn.operator, builtIn.review, builtIn.verifier].some((name) => name === identity);
}

/** The gateway reads them for reports. In a swarm with no callers, an agent may have its name. */
function mayReadVerdicts(charter: Charter, identity: string | undefined): boolean {
  return seesVerdicts(identity) || (identity === "gateway" && !findAgent(charter, identity));
}

/** Whether some subject matches both. */
function overlaps(one: string, other: string): boolean {
  const [ones, others] = [one.split("."), other.split(".")];
  for (const [index, token] of ones.entries()) {
    const pair = [token, others[index]];
    if (pair[1] === undefined) return false;
    if (pair.includes(">")) return true;
    if (!pair.includes("*") && token !== pair[1]) return false;
  }
  return ones.length === others.length;
}

function allowance(charter: Charter, subjects: Subjects, identity: string, streamAccount: string): Route[] {
  if (identity === builtIn.admin || identity === builtIn.system) return [];
  const { boardStream, stateStream, verdictStream, evidenceStream } = subjects;
  const isOverseer = identity === builtIn.operator || identity === builtIn.review;
  const streams = [
    boardStream,
    stateStream,
    ...(mayReadVerdicts(charter, identity) ? [verdictStream, evidenceStream] : []),
  ];
  const inspections = isOverseer ? streams.map((stream) => `$JS.API.CONSUMER.INFO.${stream}.*`) : [];
  const calls = [
    ...streams.flatMap(reads),
    ...inspections,
    subjects.maintenance("disk"),
    ...duties(charter, subjects, identity),
    ...(isErasable(charter) ? keyDuties(charter, subjects, identity) : []),
  ];
  const ofReview = [
    subjects.presence(identity),
    subjects.search(identity),
    ...(identity === builtIn.operator ? [subjects.review()] : []),
    ...(identity === builtIn.verifier ? [] : [subjects.query()]),
  ];
  const feeds = [
    ...streams.map((stream) => subjects.feed(stream, ">")),
    ...(identity === builtIn.review ? [subjects.acknowledgements] : []),
  ];
  const review = resourceName(charter.name, builtIn.review);
  return [
    ...calls.map((subject): Route => ({ type: "service", account: streamAccount, subject })),
    ...feeds.map((subject): Route => ({ type: "stream", account: streamAccount, subject })),
    ...ofReview.map((subject): Route => ({ type: "service", account: review, subject })),
  ];
}

function duties(charter: Charter, subjects: Subjects, writer: string): string[] {
  const { boardStream, verdictStream } = subjects;
  if (writer === builtIn.verifier) {
    const queues = [boardStream, verdictStream].flatMap((stream) => consumes(stream, consumerName(writer)));
    return [subjects.verdict(), subjects.checkpoint, subjects.evidence(), subjects.encryptedEvidence(), ...queues];
  }
  if (writer === builtIn.review) {
    const rulings = [subjects.standing, subjects.release(), subjects.rerun()];
    return [
      ...rulings,
      subjects.maintenance("reserve"),
      subjects.note,
      subjects.recheck,
      `state.${subjects.board}.>`,
      subjects.entry({ writer }),
    ];
  }
  const topics = charter.topics.filter(({ writers }) => writers.includes(writer));
  const writes = [...topics.map(({ name }) => subjects.entry({ topic: name, writer })), subjects.template(writer)];
  if (writer === builtIn.operator) return [...writes, `$JS.API.CONSUMER.PAUSE.${boardStream}.*`];
  const queues = findAgent(charter, writer)?.reads.flatMap((topic) =>
    consumes(boardStream, consumerName(writer, topic)),
  );
  return [...writes, subjects.entry({ topic: null, writer }), subjects.parked(writer), ...(queues ?? [])];
}

function keyDuties(charter: Charter, subjects: Subjects, writer: string): string[] {
  const { keyStream } = subjects;
  const fetch = (filter: string): string => `$JS.API.DIRECT.GET.${keyStream}.${filter}`;
  const writes = writer === builtIn.verifier ? [] : [subjects.contentKey({ writer }), subjects.refused(">")];
  if (writer === builtIn.review) return [...writes, ...reads(keyStream), `$JS.API.STREAM.MSG.DELETE.${keyStream}`];
  if (seesVerdicts(writer)) return [...writes, ...reads(keyStream)];
  const fetches = charter.topics.flatMap(({ name: topic, readers, writers }) => {
    if (!readers || readers.includes(writer)) return fetch(subjects.contentKey({ topic }));
    return writers.includes(writer) ? fetch(subjects.contentKey({ topic, writer })) : [];
  });
  return [...writes, ...fetches, `$JS.API.STREAM.INFO.${keyStream}`];
}

function reads(stream: string): string[] {
  return ["DIRECT.GET", "STREAM.MSG.GET", "STREAM.INFO"]
    .map((call) => `$JS.API.${call}.${stream}`)
    .concat(`$JS.API.DIRECT.GET.${stream}.>`);
}

function consumes(stream: string, consumer: string): string[] {
  const path = `${stream}.${consumer}`;
  return [
    `$JS.API.CONSUMER.MSG.NEXT.${path}`,
    `$JS.API.CONSUMER.INFO.${path}`,
    `$JS.ACK.${path}.>`,
    `$JS.ACK.*.*.${path}.>`,
  ];
}
