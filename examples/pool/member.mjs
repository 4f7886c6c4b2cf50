import { runAgent, topic } from "swarmboard";
import { z } from "zod";

const pool = topic("pool", z.object({ hour: z.int().min(0).max(23) }));
const me = process.env.MEMBER;
const busy = process.env.BUSY.split(",").map(Number);

await runAgent({
  on: pool,
  async handle(message, { read, write }) {
    const { entries } = await read({ topics: [pool] });
    const standing = entries.filter((entry) => entry.standing === "live");
    const latest = standing.reduce((one, other) => (other.body.hour > one.body.hour ? other : one), message);
    let { hour } = latest.body;
    while (busy.includes(hour)) hour++;
    // Every message wakes every member, so one with nothing new to say must stay silent.
    if (standing.some(({ writer, body }) => writer === me && body.hour === hour)) return;
    write(pool, { hour }, { cites: [latest] });
  },
});
