export { type ConsolePort, ReviewService, reviewModules } from "./service.ts";
