export { readEndpoint } from "@swarmboard/model";
export { serveCoordinator } from "./coordinator.ts";
export { type Agent, type Context, defineAgent } from "./definition.ts";
export { createModel, type Model, type ModelOptions } from "./model/model.ts";
export type { FetchedSource } from "./model/prompt.ts";
export { type Prompt, prompt } from "./model/prompt.ts";
export { servePrompt } from "./prompt-agent.ts";
export { type RunOptions, runAgent, runService, serveAgent } from "./runtime.ts";
