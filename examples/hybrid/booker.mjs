// Runs once per task, when the goal and both workers' offers are on the board, or else at the deadline.
import { runAgent } from "swarmboard";
import { goals, hotels, trains, trips } from "./topics.mjs";

const needed = [goals, trains, hotels];

await runAgent({
  on: needed,
  when: "all",
  deadlineMs: 20_000,
  handle(_, { inputs, timedOut, write }) {
    const bodyOn = ({ name }) => inputs.findLast(({ topic }) => topic === name)?.body;
    const missing = needed.filter((topic) => !bodyOn(topic)).map(({ name }) => name);
    write(trips, { text: timedOut ? `Nothing came on ${missing.join(" or ")}.` : choose(...needed.map(bodyOn)) });
  },
});

function choose({ goal, constraints }, ...answers) {
  const [train, hotel] = answers.map(({ offers }) => offers.toSorted((one, other) => one.euros - other.euros)[0]);
  if (!train || !hotel) return `There is no ${train ? "hotel" : "train"} for ${goal.city}.`;
  const euros = train.euros + hotel.euros;
  if (euros > constraints.eurosMax)
    return `${goal.city} costs ${euros} euros, over the ${constraints.eurosMax} allowed.`;
  return `${goal.city} by ${train.name}, staying at ${hotel.name}: ${euros} of ${constraints.eurosMax} euros.`;
}
