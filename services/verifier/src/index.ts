export { serveVerifier } from "./service.ts";
