// Answers a goal with offers from one made-up catalogue. It knows of no other agent.
import { runAgent } from "swarmboard";
import { goals, hotels, trains } from "./topics.mjs";

const fares = [
  { city: "Vienna", name: "the night train", euros: 120 },
  { city: "Vienna", name: "the express", euros: 180 },
  { city: "Lyon", name: "the express", euros: 90 },
];
const rooms = [
  { city: "Vienna", name: "Hostel Ost", stars: 1, euros: 35 },
  { city: "Vienna", name: "Hotel Linde", stars: 3, euros: 110 },
  { city: "Lyon", name: "Hotel du Quai", stars: 4, euros: 140 },
];

await runAgent({
  on: goals,
  handle({ body: { goal, constraints } }, { write }) {
    if (process.argv[2] === trains.name) {
      const found = fares.filter(({ city }) => city === goal.city);
      write(trains, { offers: found.map(({ name, euros }) => ({ name, euros })) });
    } else {
      const found = rooms.filter(({ city, stars }) => city === goal.city && stars >= constraints.starsMin);
      write(hotels, { offers: found.map(({ name, euros }) => ({ name, euros: euros * goal.nights })) });
    }
  },
});
