import { runAgent } from "swarmboard";
import { retriever } from "./retriever.ts";

await runAgent(retriever);
