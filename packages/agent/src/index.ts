export { serveCoordinator } from "./coordinator.ts";
export { type Agent, type Context, defineAgent, type FetchedSource } from "./definition.ts";
export { type RunOptions, runAgent, runService, serveAgent } from "./runtime.ts";
