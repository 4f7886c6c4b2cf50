// Everything whose cost a writer can choose. Each task takes and returns plain data, and runs in a worker.
import { judgeSteps } from "@swarmboard/evidence";
import { type Document, parseContent, parseText } from "@swarmboard/sources";
import { holdsQuotes } from "./quote.ts";

const parseTexts = (texts: string[]): Document[] => texts.map((text) => parseText(text));

export const tasks = { ...judgeSteps, parseContent, parseTexts, holdsQuotes };

export type Tasks = typeof tasks;
