import { topic } from "swarmboard";
import { z } from "zod";

const euros = z.number().nonnegative();
const plan = z.object({
  goal: z.object({ city: z.string(), nights: z.int().positive() }),
  constraints: z.object({ eurosMax: euros, starsMin: z.int() }),
});
const offers = z.object({ offers: z.array(z.object({ name: z.string(), euros })) });

export const requests = topic("requests", z.object({ city: z.string(), nights: z.int().positive(), euros }));
export const planning = topic("planning", plan);
export const goals = topic("goals", plan);
export const trains = topic("trains", offers);
export const hotels = topic("hotels", offers);
export const trips = topic("trips", z.object({ text: z.string() }));
