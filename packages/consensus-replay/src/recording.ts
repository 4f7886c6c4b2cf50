// Recorded model answers, as `consensus replay` reads them.

import { questionCharsMax } from "@swarmboard/consensus";
import { z } from "zod";

/** An answer that is too long is no bad input: its seat abstains, as a live member would. */
const final = z
  .union([z.string(), z.number().transform(String)], "expected text, a number or null")
  .nullable()
  .transform((value) => (value !== null && /\S/.test(value) ? value : null));

/** Any other field is dropped here, so no agent can see the right answer or which solutions are correct. */
const recordingSchema = z.object({
  id: z.union([z.string(), z.number()], "expected text or a number"),
  question: z.string().max(questionCharsMax).regex(/\S/, "is empty"),
  solutions: z.array(z.object({ final, text: z.string() })).min(1),
  others: z.array(z.object({ final })).min(1),
});
export type Recording = z.infer<typeof recordingSchema>;

const advice = "Give one {id, question, solutions: [{final, text}], others: [{final}]} a line.";

/** Reads JSON Lines. Throws an error that names the line and the field. */
export function parseRecordings(jsonLines: string): Recording[] {
  const recordings: Recording[] = [];
  for (const [index, line] of jsonLines.split(/\r\n?|\n/).entries()) {
    if (line.trim() === "") continue;
    let json: unknown;
    try {
      json = JSON.parse(line.trim());
    } catch (cause) {
      throw new Error(`Line ${index + 1} is not JSON. ${advice}`, { cause });
    }
    const { data, error } = recordingSchema.safeParse(json);
    if (!data) {
      const [issue] = error.issues;
      const problem = issue?.path.length ? `${issue.path.join(".")}: ${issue.message}.` : "it is not an object.";
      throw new Error(`Line ${index + 1}: ${problem} ${advice}`);
    }
    const first = recordings[0] ?? data;
    if (data.solutions.length !== first.solutions.length || data.others.length !== first.others.length) {
      const counts = `${first.solutions.length} solutions and ${first.others.length} others`;
      throw new Error(`Line ${index + 1}: every line needs ${counts}, as the first has: one for each agent.`);
    }
    recordings.push(data);
  }
  if (recordings.length === 0) throw new Error("There are no questions in the file.");
  return recordings;
}
