// The public exports of `swarmboard/langgraph`. Each one is a promise: later releases keep it working.
export { BoardStore, type BoardStoreOptions, type RunStoreOptions } from "./store.ts";
