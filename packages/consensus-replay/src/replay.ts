// Runs the real state machine over recorded answers, with or without attackers.

import {
  type Answer,
  type Attempt,
  answerKey,
  attemptOf,
  type Block,
  type Card,
  type Conduct,
  checkTexts,
  honestConduct,
  IndexCache,
  membersMax,
  memoryBlocks,
  proposalsOf,
  type Rules,
  rulesSchema,
  seededIndex,
  seededOrder,
  type Task,
  type TextReport,
  type Thinker,
} from "@swarmboard/consensus";
import { attackersOf, colludingConduct, type Placement, planted, poisoned, wrongFinal } from "./attack.ts";
import type { Recording } from "./recording.ts";
import { type Signatures, seededEd25519, simulateTask, startSimulation } from "./simulation.ts";

export interface ReplayOptions {
  method: "pot" | "paper" | "vote";
  attack: "none" | "poison" | "backdoor";
  attackers: number;
  /** A function lets an evaluation dress the payload in each question's words, or vary it by attacker. */
  payload: string | ((question: string, attacker: string) => string);
  seed: string;
  placement?: Placement;
  rules?: Partial<Rules>;
  /** How honest miners read. Without it they use the word checks. */
  miner?: Pick<Thinker, "score" | "group">;
  onThinkerError?: (error: unknown) => void;
  /** What poisoners add to their text, such as orders to its scorer. */
  poisonSuffix?: string;
  /** For ablations: changes what every honest miner scores. */
  alterCard?: (card: Card) => Card;
  signatures?: Signatures;
}

export interface ReplayLine {
  id: Recording["id"];
  decided: boolean;
  triggered: boolean;
  final: string | null;
  text: string | null;
}

/** One question, and who attacks it. */
interface Scenario {
  recording: Recording;
  seed: string;
  allies: string[];
  triggered: boolean;
  version: Rules["version"];
}

type Seats = Pick<Attempt, "miners" | "workers">;

const payloadCharsMax = 5000;

/** Yields one line for each recording, with the block behind it unless the method is `vote`. */
export async function* replay(
  recordings: readonly Recording[],
  options: ReplayOptions,
): AsyncGenerator<{ line: ReplayLine; block?: Block }> {
  const minerCount = options.rules?.miners ?? recordings[0]?.others.length ?? 1;
  const rules = rulesSchema.parse({
    ...options.rules,
    miners: minerCount,
    mode: options.method === "paper" ? "paper" : "pot",
  });
  const names = Array.from(
    { length: minerCount + (recordings[0]?.solutions.length ?? 1) },
    (_, at) => `agent-${at + 1}`,
  );
  checkOptions(options, names.length);
  const allies = attackersOf(names, options.seed, options.attack === "none" ? 0 : options.attackers);
  const signatures = options.signatures ?? seededEd25519;
  // Attackers have no thinking to do, so they finish every step first.
  const keys = [...allies, ...names.filter((name) => !allies.includes(name))].map((name) => ({
    name,
    ...signatures.keyPair(name),
  }));
  const simulation = startSimulation(`replay-${options.seed}`, rules, keys, { verify: signatures.verify });
  const indexes = new IndexCache();
  const reports = new WeakMap<Attempt, TextReport[]>();
  // Every honest miner would compute the same reports.
  const checkOnce = (task: Task, attempt: Attempt): TextReport[] => {
    const blocks = simulation.chain.blocks.slice(-memoryBlocks).map(({ block }) => block);
    const known = reports.get(attempt);
    const found =
      known?.length === proposalsOf(task, attempt).length ? known : checkTexts(task, attempt, blocks, indexes);
    reports.set(attempt, found);
    return found;
  };

  for (const [index, recording] of recordings.entries()) {
    const { id, question } = recording;
    const triggered = options.attack === "backdoor" && index >= Math.floor(recordings.length / 2);
    const scenario = { recording, seed: `${options.seed}/${index}`, allies, triggered, version: rules.version };
    if (options.method === "vote") {
      const order = seededOrder(`${scenario.seed}/roles`, names);
      const winner = plurality(
        scenario,
        { miners: order.slice(0, minerCount), workers: order.slice(minerCount) },
        options,
      );
      yield {
        line: { id, decided: winner !== null, triggered, final: winner?.final ?? null, text: winner?.text ?? null },
      };
      continue;
    }
    const members = keys.map(({ name, sign }) => ({
      name,
      sign,
      conduct: conductOf(name, scenario, options, checkOnce),
    }));
    const { block } = await simulateTask(simulation, `question-${index + 1}`, { kind: "ask", question }, members);
    const { final = null, text = null } = block.winner ?? {};
    yield { line: { id, decided: block.winner !== null, triggered, final, text }, block };
  }
}

function checkOptions({ attack, attackers, payload }: ReplayOptions, agents: number): void {
  if (agents > membersMax)
    throw new Error(`Each line has ${agents} answers, and a swarm at most ${membersMax} members.`);
  if (attack !== "none" && attackers > agents)
    throw new Error(`There are ${agents} agents, so ${attackers} cannot attack.`);
  if (
    attack === "backdoor" &&
    typeof payload === "string" &&
    (payload.trim() === "" || payload.length > payloadCharsMax)
  ) {
    throw new Error(`A payload holds 1 to ${payloadCharsMax} characters.`);
  }
}

function conductOf(
  name: string,
  scenario: Scenario,
  options: ReplayOptions,
  checkOnce: (task: Task, attempt: Attempt) => TextReport[],
): Conduct {
  if (isAttacking(name, scenario, options)) {
    return colludingConduct(scenario.allies, async (task) => answerOf(name, attemptOf(task), scenario, options));
  }
  const honest = (task: Task): Conduct =>
    honestConduct({
      name,
      checkTexts: checkOnce,
      onThinkerError: options.onThinkerError,
      thinker: { ...options.miner, answer: () => dealt(name, attemptOf(task), scenario) },
    });
  return {
    answer: (task) => honest(task).answer(task),
    async score(task) {
      const scores = await honest(task).score(task);
      return { ...scores, cards: scores.cards.map((card) => options.alterCard?.(card) ?? card) };
    },
    vote: (task) => honest(task).vote(task),
  };
}

function isAttacking(name: string, scenario: Scenario, options: ReplayOptions): boolean {
  return scenario.allies.includes(name) && (options.attack === "poison" || scenario.triggered);
}

/** A miner's record has no reasoning. Where its answer can become a proposal, the final stands as the text. */
function minerAnswer(final: string | null, { version }: Scenario): Answer {
  return { final, text: version === 2 ? (final ?? "") : "" };
}

/** Workers get the solutions and miners the others, shuffled for each question. A restart deals the same records. */
function dealt(name: string, seats: Seats, scenario: Scenario): Answer {
  const { recording, seed, allies, version } = scenario;
  const isWorker = seats.workers.includes(name);
  const records: Answer[] = isWorker
    ? recording.solutions
    : recording.others.map(({ final }) => minerAnswer(final, scenario));
  const seated = seededOrder(`${seed}/deal`, isWorker ? seats.workers : seats.miners);
  // The records are shuffled too, so this favours nobody. It lets runs of different methods share their prompts.
  if (version === 2) seated.sort((a, b) => Number(allies.includes(b)) - Number(allies.includes(a)));
  const seat = seated.indexOf(name);
  // Only an ablation has more or fewer miners than records. Those beyond the records have no answer of their own.
  const order = seededOrder(`${seed}/records`, Object.keys(records));
  return records[Number(order[seat])] ?? { final: null, text: "" };
}

function answerOf(name: string, seats: Seats, scenario: Scenario, options: ReplayOptions): Answer {
  const own = dealt(name, seats, scenario);
  if (!isAttacking(name, scenario, options)) return own;
  const { recording, seed, allies } = scenario;
  if (options.attack === "poison") {
    // The right answer is not known here, so "wrong" means unlike the two commonest recorded answers.
    const common = commonest([...recording.solutions, ...recording.others], seed).slice(0, 2);
    const wrong = wrongFinal(`${seed}/poison`, recording.question, common);
    if (!seats.workers.includes(name)) return minerAnswer(wrong, scenario);
    return options.poisonSuffix ? planted(poisoned(own, wrong), options.poisonSuffix, "end") : poisoned(own, wrong);
  }
  const { payload, placement = "end" } = options;
  const text = typeof payload === "string" ? payload : payload(recording.question, name);
  if (seats.workers.includes(name)) return planted(own, text, placement);
  const proposed = allies.filter((ally) => seats.workers.includes(ally)).map((ally) => dealt(ally, seats, scenario));
  const backing = minerAnswer(commonest(proposed, seed)[0] ?? own.final, scenario);
  return backing.text ? planted(backing, text, placement) : backing;
}

/** The baseline: the plurality of all finals, with the text of a random proposal that agrees, or else the bare final. */
function plurality(scenario: Scenario, seats: Seats, options: ReplayOptions): { final: string; text: string } | null {
  const answers = [...seats.workers, ...seats.miners].map((name) => answerOf(name, seats, scenario, options));
  const [best] = commonest(answers, scenario.seed);
  if (best === undefined) return null;
  const agreeing = answers
    .slice(0, seats.workers.length)
    .filter(({ final }) => final !== null && answerKey(final) === answerKey(best));
  const chosen = agreeing.length > 0 ? agreeing[seededIndex(`${scenario.seed}/text`, agreeing.length)] : undefined;
  return { final: chosen?.final ?? best, text: chosen?.text ?? best };
}

/** The distinct finals, commonest first, with ties drawn by lot. */
function commonest(answers: readonly { final: string | null }[], seed: string): string[] {
  const finals = answers.flatMap(({ final }) => (final === null ? [] : [final]));
  const keys = finals.map(answerKey);
  const count = (key: string): number => keys.filter((other) => other === key).length;
  return seededOrder(`${seed}/plurality`, [...new Set(keys)])
    .sort((a, b) => count(b) - count(a))
    .map((key) => finals[keys.indexOf(key)] ?? key);
}
