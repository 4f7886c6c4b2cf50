// Posts a request to the running swarm and awaits its result: node ask.mjs CITY NIGHTS EUROS
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { connect } from "swarmboard";
import { requests, trips } from "./topics.mjs";

const [city = "Vienna", nights = 2, euros = 500] = process.argv.slice(2);

// "swarmboard up" leaves the broker's address and each identity's key beside swarm.yaml.
const state = join(import.meta.dirname, ".swarmboard");
const board = await connect({
  url: process.env.SWARMBOARD_URL ?? (await readFile(join(state, "url"), "utf8")).trim(),
  credentials: process.env.SWARMBOARD_CREDENTIALS ?? join(state, "keys", "caller.json"),
});
try {
  const { task } = await board.append(requests, { city, nights: Number(nights), euros: Number(euros) });
  const trip = await board.waitFor({ topics: [trips], task });
  console.log(trip.body.text);
} finally {
  await board.close();
}
