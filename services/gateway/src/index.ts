export { serveGateway } from "./service.ts";
