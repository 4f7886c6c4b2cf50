import { topic } from "swarmboard";
import { z } from "zod";

const price = z.number().positive();

export const prices = topic("prices", z.object({ symbol: z.string(), open: price, close: price }));
export const summaries = topic("summaries", z.object({ symbol: z.string(), changePercent: z.number() }));
export const analyses = topic("analyses", z.object({ text: z.string() }));
