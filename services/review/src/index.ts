export { PendingWork } from "./pending-work.ts";
export { type ConsolePort, ReviewService, reviewModules } from "./service.ts";
