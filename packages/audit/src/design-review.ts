import type { ConsumerInfo, StreamInfo } from "@nats-io/jetstream";
import { builtIn, consumerName, resourceName, Subjects } from "@swarmboard/core";
import type { BrokerFacts } from "./broker-facts.ts";
import { covers, type Excess, excessRoutes, seesVerdicts } from "./routes.ts";

export interface DesignCheck {
  name: string;
  ok: boolean;
  /** Whether failing it breaks a guarantee. */
  critical: boolean;
  /** What was looked at and found sound; empty if it failed. */
  found: string;
  problems: string[];
  /** Empty if it passed. */
  fix: string;
}

const restoreAccounts = 'Restart the swarm with "swarmboard up", which writes the accounts anew from swarm.yaml.';

/** `allowsLazySync` is the swarm's own opt-in to losing its last writes in a power cut. */
export function reviewDesign(facts: BrokerFacts, { allowsLazySync = false } = {}): DesignCheck[] {
  const { charter, claims } = facts;
  const excess = excessRoutes(facts);
  const isVerifier = ({ identity }: { identity: string | undefined }): boolean => identity === builtIn.verifier;
  const others = excess.filter((item) => !isVerifier(item));
  const misplaced = misplacedLogins(facts);
  return [
    check("topology", true, {
      found: `${charter.identities.length} identities, each in its own account, with routes to its own subjects only`,
      problems: [
        ...(facts.allowsAnonymous ? ["the broker takes connections without a key"] : []),
        ...misplaced.filter((login) => !isVerifier(login)).map(({ problem }) => problem),
        ...others.filter(({ isOnlyLeak }) => !isOnlyLeak).map(describe),
      ],
      fix: restoreAccounts,
    }),
    check("append-only", true, {
      found: "the board and the verdicts cannot be deleted from, purged, rolled up or aged out",
      problems: [facts.board, facts.verdicts].flatMap(retentionProblems),
      fix: 'Run "swarmboard up" to set the streams right. If the broker refuses, or messages are gone, restore a backup.',
    }),
    check("sync", !allowsLazySync, {
      found: "a write is on disk before it is acknowledged, on every server",
      problems: syncProblems(facts),
      fix: 'Set "broker.sync" to "always" in swarm.yaml and restart the swarm; on your own broker, "sync_interval: always".',
    }),
    check("verifier-presence", true, {
      found: "a verifier is connected, and its queue takes every entry",
      problems: verifierProblems(facts),
      fix: 'Set "verifier.replicas" to 1 or more in swarm.yaml, run "swarmboard up" and look at the verifier\'s log.',
    }),
    check("verifier-isolation", true, {
      found: "the verifier has no route to the board, and no agent has one to its verdicts",
      problems: [
        ...misplaced.filter((login) => isVerifier(login) || login.isLeak).map(({ problem }) => problem),
        ...excess.filter((item) => isVerifier(item) || item.isLeak).map(describe),
      ],
      fix: restoreAccounts,
    }),
    ...(facts.keys ? [keyIsolation(facts, facts.keys, excess)] : []),
    check("review-presence", false, {
      found: "a review service is connected",
      problems: isConnected(facts, builtIn.review)
        ? []
        : ["no review service is connected, so verdicts lead to nothing"],
      fix: 'Run "swarmboard up" and look at the review service\'s log.',
    }),
    check("provenance", false, {
      found: `every recent claim cites a source, a tool call or an entry (${claims.count} checked)`,
      problems: provenanceProblems(facts),
      fix: 'Name each topic\'s checkable fields under "claims" in swarm.yaml, and give each write "sources" or "cites".',
    }),
    check("views", false, {
      found: "each agent is delivered only the topics that it reads, and its view has a budget",
      problems: viewProblems(facts),
      fix: 'Correct the agent\'s "reads" and "view" in swarm.yaml, and run "swarmboard up".',
    }),
  ];
}

function keyIsolation(facts: BrokerFacts, { config }: StreamInfo, excess: readonly Excess[]): DesignCheck {
  const { charter } = facts;
  const faults: [unknown, string][] = [
    [
      config.max_msgs_per_subject !== 1 || !config.discard_new_per_subject,
      "lets a writer replace a key (discard_new_per_subject)",
    ],
    [config.deny_delete, "does not let a key be destroyed (deny_delete)"],
    [config.republish, "copies keys to other subjects (republish)"],
    [config.allow_rollup_hdrs, "lets a writer destroy keys (allow_rollup_hdrs)"],
    [config.allow_msg_ttl, "lets a writer make a key expire (allow_msg_ttl)"],
    [config.max_age > 0, "drops keys as they age (max_age)"],
    [config.discard !== "new", "drops its oldest keys when it is full (discard)"],
    [config.storage !== "file", "is kept in memory (storage)"],
    [config.num_replicas < charter.replicas, `has fewer than the ${charter.replicas} copies that the charter states`],
  ];
  const privateTopics = charter.topics.filter(({ readers }) => readers).length;
  return check("key-isolation", true, {
    found: `keys go only to each topic's readers (private topics: ${privateTopics}), and only review can destroy one`,
    problems: [
      ...excess.filter(({ reachesKeys }) => reachesKeys).map(describe),
      ...faults.filter(([isFaulty]) => isFaulty).map(([, problem]) => `${config.name} ${problem}`),
    ],
    fix: restoreAccounts,
  });
}

function check(name: string, critical: boolean, given: Pick<DesignCheck, "found" | "problems" | "fix">): DesignCheck {
  const problems = [...new Set(given.problems)];
  const ok = problems.length === 0;
  return { name, ok, critical, found: ok ? given.found : "", problems, fix: ok ? "" : given.fix };
}

function describe({ identity, account, route }: Excess): string {
  const who = identity === undefined ? `the account ${account}, which is no identity's,` : JSON.stringify(identity);
  return `${who} can ${route.type === "service" ? "publish to" : "listen to"} ${route.subject} in ${route.account}`;
}

interface MisplacedLogin {
  identity: string | undefined;
  problem: string;
  /** Whether it thereby sees the verifier's side. */
  isLeak?: boolean;
}

/** Permissions inside an account do not cover reply subjects, so whoever shares one has all of its routes. */
function misplacedLogins({ charter, logins, servers }: BrokerFacts): MisplacedLogin[] {
  const accountOf = (identity: string): string => resourceName(charter.name, identity);
  const accounts = charter.identities.map(({ name }) => accountOf(name));
  const homeless = charter.identities
    .filter(
      ({ name, publicKeys }) => publicKeys.length > 0 && servers.some(({ imports }) => !imports.has(accountOf(name))),
    )
    .map(({ name }) => ({ identity: name, problem: `${JSON.stringify(name)} has no account of its own` }));
  const misplaced = logins
    .filter(({ identity, account }) =>
      identity === undefined ? accounts.includes(account) : account !== accountOf(identity),
    )
    .map(({ identity, account }) => {
      const who = identity === undefined ? "a user that the charter does not name" : JSON.stringify(identity);
      const owner = charter.identities.find(({ name }) => accountOf(name) === account)?.name;
      const isLeak = seesVerdicts(owner) && !seesVerdicts(identity);
      return { identity, problem: `${who} logs in to the account ${account}, which is not its own`, isLeak };
    });
  return [...homeless, ...misplaced];
}

function retentionProblems({ config, state }: StreamInfo): string[] {
  const faults: [unknown, string][] = [
    [!config.deny_delete, "lets messages be deleted (deny_delete)"],
    [!config.deny_purge, "can be purged (deny_purge)"],
    [config.allow_rollup_hdrs, "lets a writer erase earlier messages (allow_rollup_hdrs)"],
    [config.allow_msg_ttl, "lets a writer make a message expire (allow_msg_ttl)"],
    [config.allow_msg_schedules, "lets a writer schedule a message on another's subject (allow_msg_schedules)"],
    [config.max_age > 0, "drops messages as they age (max_age)"],
    [config.discard !== "new", "drops its oldest messages when it is full (discard)"],
    [config.max_msgs_per_subject > 0, "keeps only the latest messages of a subject (max_msgs_per_subject)"],
    [config.retention !== "limits", "drops messages once they are consumed (retention)"],
    [config.mirror || config.sources?.length, "takes messages from another stream (sources)"],
    [config.subject_transform, "rewrites subjects, which name the writer (subject_transform)"],
    [state.messages < state.last_seq, `has lost ${state.last_seq - state.messages} of its ${state.last_seq} messages`],
  ];
  return faults.filter(([isFaulty]) => isFaulty).map(([, problem]) => `${config.name} ${problem}`);
}

function syncProblems({ servers, board, verdicts, charter }: BrokerFacts): string[] {
  const problems = servers
    .filter(({ syncAlways }) => !syncAlways)
    .map(({ name }) => `the server ${name} acknowledges writes before they are on disk, so a power cut loses them`);
  if (servers.length < board.config.num_replicas) {
    problems.push(`only ${servers.length} of ${board.config.num_replicas} servers answered, so the rest are unchecked`);
  }
  for (const { config } of [board, verdicts]) {
    if (config.storage !== "file") problems.push(`${config.name} is kept in memory (storage)`);
    if (config.persist_mode === "async") problems.push(`${config.name} is written in the background (persist_mode)`);
    if (config.num_replicas < charter.replicas) {
      problems.push(
        `${config.name} has ${config.num_replicas} of the ${charter.replicas} copies that the charter states`,
      );
    }
  }
  return problems;
}

function verifierProblems(facts: BrokerFacts): string[] {
  const queue = facts.consumers.find(({ name }) => name === consumerName(builtIn.verifier));
  const everything = new Subjects(facts.charter.name).entry({});
  const problems = isConnected(facts, builtIn.verifier) ? [] : ["no verifier is connected"];
  if (!queue) return [...problems, "the verifier has no queue on the board"];
  if (queue.paused) problems.push("the verifier's queue is paused");
  if (!filtersOf(queue).some((filter) => covers(filter, everything))) {
    problems.push(`the verifier's queue takes only ${filtersOf(queue).join(", ")}`);
  }
  return problems;
}

function provenanceProblems({ charter, claims: { count, groundless } }: BrokerFacts): string[] {
  if (charter.topics.every(({ claims }) => claims.length === 0)) return ["no topic has claims, so nothing is verified"];
  if (groundless.length === 0) return [];
  const latest = groundless.slice(-5).map((seq) => `#${seq}`);
  return [
    `${groundless.length} of the latest ${count} claims cite no source, tool call or entry: ${latest.join(", ")}`,
  ];
}

function viewProblems({ charter, consumers }: BrokerFacts): string[] {
  const subjects = new Subjects(charter.name);
  return charter.agents.flatMap(({ name, reads, view }) => {
    const agent = JSON.stringify(name);
    const deliveries = reads.flatMap((topic) => {
      const queue = consumers.find((item) => item.name === consumerName(name, topic));
      const own = [subjects.entry({ topic }), subjects.release(topic), subjects.rerun(name, topic)];
      if (!queue) return [`${agent} has no queue for ${JSON.stringify(topic)}`];
      if (String(filtersOf(queue).toSorted()) === String(own.toSorted())) return [];
      return [`the queue of ${agent} for ${JSON.stringify(topic)} delivers ${filtersOf(queue).join(", ")}`];
    });
    const strangers = (view.writers ?? [])
      .filter((writer) => !charter.identities.some((identity) => identity.name === writer))
      .map((writer) => `the view of ${agent} shows the writer ${JSON.stringify(writer)}, which is no identity`);
    return [...deliveries, ...strangers];
  });
}

function isConnected({ logins }: BrokerFacts, identity: string): boolean {
  return logins.some((login) => login.isConnected && login.identity === identity);
}

function filtersOf({ config }: ConsumerInfo): string[] {
  return config.filter_subjects ?? [config.filter_subject || ">"];
}
