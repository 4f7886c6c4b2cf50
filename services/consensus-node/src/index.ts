export { serveModelMember } from "./model-thinker.ts";
