// Who can reach what. Each identity has a NATS account of its own, and the streams live in another.
// Permissions inside one account would not do: they do not cover reply subjects, through which the
// broker itself can be made to store a message on any subject.
import {
  type AgentCharter,
  apiPrefix,
  builtIn,
  consumerName,
  overseers,
  resourceName,
  Subjects,
  type TopicCharter,
} from "@swarmboard/core";
import { agentsOf, identitiesOf, topicsOf } from "./charter.ts";
import { gatewayIdentity, hasGateway } from "./gateway.ts";
import type { SwarmSettings } from "./schema.ts";

type Import = ({ service: Export } | { stream: Export }) & { to?: string };
type Export = { account: string; subject: string };

export interface Account {
  users: { nkey: string }[];
  jetstream?: "enabled";
  exports?: object[];
  imports?: Import[];
}

export function accountName(swarm: SwarmSettings, identity: string): string {
  return resourceName(swarm.board, identity);
}

/** The `accounts` block of the broker's configuration. `brokerKeys` gives an identity's public nkeys. */
export function accountsOf(swarm: SwarmSettings, brokerKeys: (identity: string) => string[]): Record<string, Account> {
  const subjects = new Subjects(swarm.board);
  const routes = new Routes(swarm, subjects);
  const accounts: Record<string, Account> = {};
  for (const identity of identitiesOf(swarm)) {
    const users = brokerKeys(identity).map((nkey) => ({ nkey }));
    let account: Account = { users };
    if (identity === builtIn.admin) {
      const roots = ["entry", "ruling", "verdict", "evidence", "state"];
      if (swarm.erasable) roots.push("key", subjects.refused("entry"), subjects.refused("state"));
      const stored = roots.map((root) => `${root}.${subjects.board}.>`);
      const api = ["$JS.API.>", "$JS.ACK.>"].map((service) => ({ service, response_type: "stream" }));
      const services = [...stored, subjects.maintenance("disk"), subjects.maintenance("reserve")];
      const streams = [{ stream: "feed.>" }, { stream: subjects.acknowledgements }];
      const exports = [...services.map((service) => ({ service })), ...api, ...streams];
      account = { users, jetstream: "enabled", exports };
    } else if (identity !== builtIn.system) {
      account.imports = routes.of(identity);
    }
    if (identity === builtIn.review)
      account.exports = [subjects.review(), subjects.presence(), subjects.query(), subjects.search()].map(
        (service) => ({ service }),
      );
    accounts[accountName(swarm, identity)] = account;
  }
  return accounts;
}

class Routes {
  private readonly swarm: SwarmSettings;
  private readonly subjects: Subjects;
  private readonly agents: AgentCharter[];
  private readonly topics: TopicCharter[];

  constructor(swarm: SwarmSettings, subjects: Subjects) {
    this.swarm = swarm;
    this.subjects = subjects;
    this.agents = agentsOf(swarm);
    this.topics = topicsOf(swarm);
  }

  of(identity: string): Import[] {
    const { subjects } = this;
    const everyone = [
      ...this.read(subjects.boardStream),
      ...this.read(subjects.stateStream),
      this.write(subjects.maintenance("disk")),
      ...this.keys(identity),
    ];
    if (identity !== builtIn.review) everyone.push(this.ofReview(subjects.search(identity)));
    if (identity === builtIn.verifier) return [...everyone, ...this.verifier()];
    if (identity === builtIn.review) return [...everyone, ...this.oversight(), ...this.review()];
    if (identity === builtIn.operator) return [...everyone, ...this.oversight(), ...this.operator()];
    if (identity === gatewayIdentity && hasGateway(this.swarm)) return [...everyone, ...this.gateway()];
    return [...everyone, ...this.agent(identity)];
  }

  private agent(name: string): Import[] {
    const { subjects } = this;
    const reads = this.agents.find((agent) => agent.name === name)?.reads ?? [];
    return [
      ...this.writer(name),
      ...this.writeContent(subjects.entry({ topic: null, writer: name })),
      ...this.writeContent(subjects.parked(name)),
      ...reads.flatMap((topic) => this.consume(subjects.boardStream, consumerName(name, topic))),
      this.ofReview(subjects.presence(name)),
      this.ofReview(subjects.query()),
    ];
  }

  /** No subject here is one that the board's stream stores. */
  private verifier(): Import[] {
    const { subjects } = this;
    const consumer = consumerName(builtIn.verifier);
    return [
      ...this.read(subjects.verdictStream),
      ...[subjects.verdict(), subjects.checkpoint, subjects.evidence()].map((subject) => this.write(subject)),
      ...(this.swarm.erasable ? [this.write(subjects.encryptedEvidence())] : []),
      ...this.consume(subjects.boardStream, consumer),
      ...this.consume(subjects.verdictStream, consumer),
      this.ofReview(subjects.presence(builtIn.verifier)),
    ];
  }

  private review(): Import[] {
    const { subjects } = this;
    const rulings = [subjects.standing, subjects.release(), subjects.rerun()];
    const others = [
      subjects.note,
      subjects.recheck,
      subjects.progress,
      subjects.parked(),
      subjects.maintenance("reserve"),
    ];
    const corrections = subjects.entry({ writer: builtIn.review });
    const writes = [...rulings, ...others].map((subject) => this.write(subject));
    return [...writes, ...this.writeContent(corrections), { stream: this.ofStreams(subjects.acknowledgements) }];
  }

  private operator(): Import[] {
    const { subjects } = this;
    return [
      ...this.writer(builtIn.operator),
      this.api(`CONSUMER.PAUSE.${subjects.boardStream}.*`),
      this.ofReview(subjects.review()),
      this.ofReview(subjects.query()),
    ];
  }

  /** It reads verdicts for reports, and has no route by which to rule. */
  private gateway(): Import[] {
    const { subjects } = this;
    return [...this.writer(gatewayIdentity), ...this.read(subjects.verdictStream), this.ofReview(subjects.query())];
  }

  /** What the operator and the review service may read, and agents may not. */
  private oversight(): Import[] {
    const { boardStream, verdictStream, evidenceStream } = this.subjects;
    return [
      ...this.read(verdictStream),
      ...this.read(evidenceStream),
      ...[boardStream, verdictStream].map((stream) => this.api(`CONSUMER.INFO.${stream}.*`)),
    ];
  }

  private writer(writer: string): Import[] {
    const topics = this.topics.filter(({ writers }) => writers.includes(writer));
    const entries = topics.map(({ name }) => this.subjects.entry({ topic: name, writer }));
    return [...entries, this.subjects.template(writer)].flatMap((subject) => this.writeContent(subject));
  }

  /** On an erasable board the plain subject leads to a refusal, so a client that does not encrypt stores nothing. */
  private writeContent(subject: string): Import[] {
    if (!this.swarm.erasable) return [this.write(subject)];
    return [
      { service: this.ofStreams(subject), to: this.subjects.encrypted(subject) },
      { service: this.ofStreams(this.subjects.refused(subject)), to: subject },
    ];
  }

  /**
   * A direct get whose subject names the key can fetch no other. The bare `DIRECT.GET` and `STREAM.MSG.GET` can fetch
   * any, so only overseers have them. `STREAM.INFO` gives the names of keys, which are on the board anyway.
   */
  private keys(identity: string): Import[] {
    if (!this.swarm.erasable) return [];
    const { subjects } = this;
    const call = (name: string): Import => this.api(`${name}.${subjects.keyStream}`);
    const fetch = (filter: string): Import => this.api(`DIRECT.GET.${subjects.keyStream}.${filter}`);
    const routes = [call("STREAM.INFO")];
    if (identity !== builtIn.verifier) routes.push(this.write(subjects.contentKey({ writer: identity })));
    if (identity === builtIn.review) routes.push(call("STREAM.MSG.DELETE"));
    if (overseers.includes(identity)) {
      return [...routes, fetch(subjects.contentKey({})), call("DIRECT.GET"), call("STREAM.MSG.GET")];
    }
    for (const { name: topic, readers, writers } of this.topics) {
      if (readers?.includes(identity) ?? true) routes.push(fetch(subjects.contentKey({ topic })));
      else if (writers.includes(identity)) routes.push(fetch(subjects.contentKey({ topic, writer: identity })));
    }
    return routes;
  }

  private read(stream: string): Import[] {
    const calls = ["DIRECT.GET", "STREAM.MSG.GET", "STREAM.INFO"].map((call) => this.api(`${call}.${stream}`));
    return [...calls, { stream: this.ofStreams(this.subjects.feed(stream, ">")) }];
  }

  /** Acknowledgements have two subject forms; the longer is announced as the broker's future default. */
  private consume(stream: string, consumer: string): Import[] {
    return [
      this.api(`CONSUMER.MSG.NEXT.${stream}.${consumer}`),
      this.api(`CONSUMER.INFO.${stream}.${consumer}`),
      this.write(`$JS.ACK.${stream}.${consumer}.*.*.*.*.*`),
      this.write(`$JS.ACK.*.*.${stream}.${consumer}.*.*.*.*.>`),
    ];
  }

  private api(call: string): Import {
    return { service: this.ofStreams(`$JS.API.${call}`), to: `${apiPrefix}.${call}` };
  }

  private write(subject: string): Import {
    return { service: this.ofStreams(subject) };
  }

  private ofStreams(subject: string): Export {
    return { account: accountName(this.swarm, builtIn.admin), subject };
  }

  private ofReview(subject: string): Import {
    return { service: { account: accountName(this.swarm, builtIn.review), subject } };
  }
}
