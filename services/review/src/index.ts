export { PendingWork } from "./pending-work.ts";
export { recheckModules } from "./recheck-schedule.ts";
export { type ConsolePort, ReviewService, reviewModules } from "./service.ts";
