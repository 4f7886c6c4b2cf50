export { analyst, recommendations } from "./analyst.ts";
