import { connect } from "swarmboard";

const board = await connect();
for (let count = 0; count < 50; count++) await board.update("counters", "n", (n = 0) => n + 1);
await board.close();
