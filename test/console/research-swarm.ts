import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Agent } from "@swarmboard/agent";
import { askReview } from "@swarmboard/operator";
import { bed } from "../support/bed.ts";
import { scratchFolder } from "../support/cli.ts";

export const truth = "Reranking improved accuracy by 4.2% over the baseline.";
export const lie = truth.replace("4.2%", "42%");

const echo = (on: string, to: string): Agent => ({ on, handle: ({ body }, { write }) => void write(to, body) });

/** A finding is echoed by a summary and then an analysis, and a real verifier reads the page that it cites. */
export async function research(review = "", options = {}) {
  const folder = join(await scratchFolder(), "sources");
  await mkdir(folder);
  await writeFile(join(folder, "page.txt"), `${truth} The trial ran for a week.`);
  const yaml = `
board: study
topics:
  findings: { claims: text }
  summaries: { claims: text }
  analyses: { claims: text, output: true }
  drafts: { held: true }
  memos: { held: true, claims: items.note }
  notes:
  jobs:
agents:
  summarizer: { reads: findings, writes: summaries }
  analyst: { reads: summaries, writes: analyses }
  worker: { reads: jobs, writes: notes, attemptsMax: 1 }
verifier: { sources: { folders: [${JSON.stringify(folder)}] } }
review: { reviewers: [ada, 李雷], ${review} }`;
  const agents = { summarizer: echo("findings", "summaries"), analyst: echo("summaries", "analyses") };
  const swarm = await bed(yaml, { agents, ...options });
  const source = pathToFileURL(join(folder, "page.txt")).href;
  const find = async (text: string, task = "study") =>
    (await swarm.board.append("findings", { text }, { sources: [source], task })).seq;
  return { ...swarm, find, source };
}

export async function linkOf(swarm, reviewer?: string): Promise<string> {
  return (await askReview(swarm.operator.session, "console", { reviewer })).url;
}

/** A decision agent's view of the API. */
export async function apiOf(swarm, reviewer?: string) {
  const link = new URL(await linkOf(swarm, reviewer));
  const authorization = `Bearer ${link.searchParams.get("token")}`;
  const send = async (path: string, body?: object) => {
    const response = await fetch(`${link.origin}/api/${path}`, {
      method: body ? "POST" : "GET",
      headers: { authorization, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    return { status: response.status, ...(await response.json()) };
  };
  return Object.assign(send, { origin: link.origin, authorization });
}
