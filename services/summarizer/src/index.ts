export { summaries, summarizer } from "./summarizer.ts";
