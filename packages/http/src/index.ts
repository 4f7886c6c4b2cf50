export { describeApi } from "./openapi.ts";
export { type Client, type Route, route, type TextAnswer, textRoute } from "./route.ts";
export { bearerToken, createApi } from "./server.ts";
