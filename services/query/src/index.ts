export { QueryService, queryModules } from "./service.ts";
