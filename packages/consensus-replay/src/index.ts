export { attackersOf, colludingConduct } from "./attack.ts";
export { parseRecordings } from "./recording.ts";
export { type ReplayLine, type ReplayOptions, replay } from "./replay.ts";
export { seededEd25519, simulateTask, startSimulation } from "./simulation.ts";
