// Increments a key 50 times for each message from its parent. The store has no compare-and-set: get, then put.
const increment = process.env.POSTGRES_URL ? await onPostgres() : await onBoard();

process.on("message", async ({ key, payload }) => {
  for (let count = 0; count < 50; count++) await increment(key, (value) => ({ ...payload, n: (value?.n ?? 0) + 1 }));
  process.send("done");
});
process.send("ready");

async function onBoard() {
  const board = await (await import("swarmboard")).connect();
  return (key, change) => board.update("counters", key, change);
}

async function onPostgres() {
  const { PostgresStore } = await import("@langchain/langgraph-checkpoint-postgres/store");
  const store = new PostgresStore({ connectionOptions: process.env.POSTGRES_URL, ensureTables: false });
  return async (key, change) => store.put(["counters"], key, change((await store.get(["counters"], key))?.value));
}
