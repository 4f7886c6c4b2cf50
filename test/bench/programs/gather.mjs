// The agents of the joins benchmark. The joiner and the writer report how many inputs they were given.
import { runAgent } from "swarmboard";

const count = (_, { inputs, write }) => write("reports", inputs.length);
const agents = {
  joiner: { on: ["parts", "ends"], when: "all", handle: count },
  planner: {
    on: "questions",
    handle({ body }, { subtask }) {
      for (let at = 0; at < body; at++) subtask("assignments", at);
    },
  },
  researcher: { on: "assignments", handle: ({ body }, { write }) => write("findings", body) },
  writer: { on: "questions", gather: "findings", handle: count },
};
await runAgent(agents[process.argv[2]]);
