export { ConsoleService, consoleModules } from "./service.ts";
