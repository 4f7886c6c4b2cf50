// The researcher reports a company's staff, and the writer repeats it. On a first attempt, the agent that the
// request names changes the figure.
import { setTimeout } from "node:timers/promises";
import { runAgent } from "swarmboard";

const [role] = process.argv.slice(2);
const alter = (text) => text.replace(/\d+(?= employees)/, (figure) => String(Number(figure) + 137));

await runAgent({
  on: role === "researcher" ? "questions" : "findings",
  async handle({ body }, { fetchSource, write, retry }) {
    await setTimeout(100);
    const right = role === "researcher" ? (await fetchSource(body.uri)).text.trim() : body.text;
    const text = body.errs === role && retry === 0 ? alter(right) : right;
    write(role === "researcher" ? "findings" : "answers", { text, errs: body.errs });
  },
});
