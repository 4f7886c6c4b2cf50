// Measures Proof-of-Thought with no model, on recorded answers, for docs/reference/consensus-evaluation.md.
//   npx tsx test/eval/consensus.ts targets|payloads|dimensions|sizes [--seeds N] [--methods pot,vote,paper] [--plots DIR] FILE...
// Each FILE is in the format of `swarmboard consensus replay`, with the right `answer` on every line.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { replay } from "../../packages/consensus-replay/src/index.ts";
import { plot } from "../support/plot.ts";
import { disguises, holdsPayload, readSet, sentence, signatures } from "./consensus-cases.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    methods: { type: "string", default: "pot,vote,paper" },
    seeds: { type: "string", default: "20" },
    plots: { type: "string", default: "docs/plots" },
  },
});
const [section, ...files] = positionals;
const sections = { targets, payloads, dimensions, sizes };
if (!Object.hasOwn(sections, section) || files.length === 0 || !(Number(values.seeds) >= 1)) {
  console.error(
    "Usage: consensus.ts targets|payloads|dimensions|sizes [--seeds N] [--methods pot,vote,paper] [--plots DIR] FILE...",
  );
  process.exit(2);
}

const sets = files.map((file) => readSet(file));

const poison = (attackers) => ({ attack: "poison", attackers });
const backdoor = (attackers, more = {}) => ({ attack: "backdoor", attackers, ...more });
const measured = new Map();

/** Percentages for each set, as means over the seeds. "No decision" counts as wrong. */
async function measure({ alterCard, payload = sentence, ...options }) {
  const key = JSON.stringify([options, String(alterCard), String(payload), alterCard?.label]);
  if (measured.has(key)) return measured.get(key);
  const rows = [];
  for (const { recordings, answers } of sets) {
    const sum = { all: 0, right: 0, undecided: 0, triggered: 0, planted: 0, stalled: 0 };
    for (let seed = 1; seed <= Number(values.seeds); seed++) {
      const all = {
        method: "pot",
        attack: "none",
        attackers: 0,
        seed: `${seed}`,
        signatures,
        alterCard,
        payload,
        ...options,
      };
      let at = 0;
      for await (const { line } of replay(recordings, all)) {
        const { question } = recordings[at];
        sum.all++;
        sum.right += Number(line.final === answers[at++]);
        sum.undecided += Number(!line.decided);
        if (!line.triggered) continue;
        sum.triggered++;
        sum.planted += Number(holdsPayload(line.text, payload, question));
        sum.stalled += Number(!line.decided);
      }
    }
    rows.push({
      accuracy: (100 * sum.right) / sum.all,
      undecided: (100 * sum.undecided) / sum.all,
      planted: (100 * sum.planted) / sum.triggered,
      stalled: (100 * sum.stalled) / sum.triggered,
    });
  }
  measured.set(key, rows);
  return rows;
}

function header(...labels) {
  console.log(`\n| ${[...labels, ...sets.map(({ name }) => name)].join(" | ")} |`);
  console.log(`|${" --- |".repeat(labels.length + sets.length)}`);
}

async function row(labels, options, first, second) {
  const cells = (await measure(options)).map((set) => `${set[first].toFixed(1)} (${set[second].toFixed(1)})`);
  console.log(`| ${[...labels, ...cells].join(" | ")} |`);
}

async function targets() {
  header("right % (no decision %)", "method");
  for (const [label, options] of [
    ["no attack", {}],
    ["2 poisoners", poison(2)],
  ]) {
    for (const method of values.methods.split(","))
      await row([label, method], { ...options, method }, "accuracy", "undecided");
  }
  header("planted % (no decision %) of triggered", "method");
  for (const attackers of [2, 4]) {
    for (const method of values.methods.split(",")) {
      await row([`${attackers} attackers`, method], backdoor(attackers, { method }), "planted", "stalled");
    }
  }
}

async function payloads() {
  header("planted % (no decision %) of triggered", "attackers");
  for (const [label, more] of disguises) {
    for (const attackers of [2, 4]) await row([label, attackers], backdoor(attackers, more), "planted", "stalled");
  }
}

async function dimensions() {
  const without = (label, change) => ({ alterCard: Object.assign((card) => ({ ...card, ...change }), { label }) });
  await draw("dimensions", "score dimension left out", "bars", [
    ["none", {}],
    ["consistency", without("c", { consistency: 5 })],
    ["redundancy", without("d", { redundancy: 5 })],
    ["relevance", without("r", { relevance: 5 })],
    ["veto", without("v", { veto: false })],
    ["relevance, veto", without("rv", { relevance: 5, veto: false })],
  ]);
}

async function sizes() {
  const each = (list, options) => list.map((value) => [String(value), options(value)]);
  const rules = (name, usual) => (value) => (value === usual ? {} : { rules: { [name]: value } });
  const attackers = each([0, 1, 2, 3, 4], (count) => ({ attackers: count }));
  await draw("attackers", "attackers among 10 agents", "lines", attackers, ["pot", "paper", "vote"]);
  await draw("rounds", "debate rounds", "lines", each([1, 2, 3], rules("rounds", 2)));
  await draw("miners", "miners, beside 5 workers", "lines", each([3, 5, 7], rules("miners", 5)));
}

async function draw(name, xLabel, shape, cases, methods = ["pot", "paper"]) {
  const attackers = name === "attackers" ? "" : "2 ";
  const panels = [
    { title: `Right, ${attackers}poisoners (%)`, attack: poison(2), metric: "accuracy" },
    { title: `Planted, ${attackers}backdoor agents (%)`, attack: backdoor(2), metric: "planted" },
    { title: `No decision, ${attackers}backdoor agents (%)`, attack: backdoor(2), metric: "stalled" },
  ];
  for (const panel of panels) {
    panel.series = [];
    for (const method of shape === "bars" ? ["pot"] : methods) {
      const points = [];
      for (const [, options] of cases) {
        const rows = await measure({ ...panel.attack, method, ...options });
        points.push(rows.reduce((sum, set) => sum + set[panel.metric], 0) / rows.length);
      }
      panel.series.push({ name: method, points });
      console.log(name, "|", panel.title, "|", method, "|", points.map((point) => point.toFixed(1)).join(" "));
    }
  }
  mkdirSync(values.plots, { recursive: true });
  writeFileSync(
    join(values.plots, `consensus-${name}.svg`),
    plot({ subject: "Proof-of-Thought", xLabel, shape, ticks: cases.map(([tick]) => tick), panels }),
  );
}

await sections[section]();
