export { findings, requests, retriever } from "./retriever.ts";
