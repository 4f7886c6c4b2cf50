// Starts a subtask for each document in the folder and its subfolders.
import { readdir, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { runAgent, topic } from "swarmboard";
import { z } from "zod";

const folder = process.env.DOCUMENTS;
// Hidden files, and the lock files that Office leaves beside an open document.
const isHidden = (name) => name.split(sep).some((part) => /^(\.|~\$)/.test(part));

await runAgent({
  on: topic("questions", z.object({ text: z.string().min(1) })),
  async handle(question, { subtask }) {
    const paths = [];
    for (const name of (await readdir(folder, { recursive: true })).sort()) {
      if (!isHidden(name) && (await stat(join(folder, name))).isFile()) paths.push(join(folder, name));
    }
    if (paths.length === 0) throw new Error(`There are no documents in ${folder}.`);
    for (const path of paths) {
      const uri = `file:${path.replaceAll(sep, "/").replace(/[%#?\s]/g, encodeURIComponent)}`;
      subtask("assignments", { question: question.body.text, uri });
    }
  },
});
