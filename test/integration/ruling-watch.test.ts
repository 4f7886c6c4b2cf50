import { openConnection, watchRulings } from "@swarmboard/board";
import { expect, onTestFinished, test, vi } from "vitest";
import { bed } from "../support/bed.ts";

test("a replica asks for rulings only when silence from the broker proves nothing", async () => {
  const swarm = await bed("{ board: watch, topics: { in: }, agents: { worker: { reads: in } } }", {
    without: ["verifier"],
  });
  const { seq } = await swarm.board.append("in", "wrong");
  const connection = await openConnection(swarm.local.access("worker"));
  onTestFinished(() => connection.session.close());
  const watch = watchRulings(connection);
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  const sync = vi.spyOn(connection, "sync");
  const asks = async (delivery = {}) => {
    // The answer stands for a delivery: a message that the broker sends after what came before.
    await connection.session.nc.flush();
    sync.mockClear();
    await watch.syncFor(delivery);
    return sync.mock.calls.length > 0;
  };

  expect([await asks(), await asks(), await asks({ wasBuffered: true })]).toEqual([true, false, true]);

  await swarm.rule("retract", seq);
  expect([await asks(), await asks()]).toEqual([true, false]);
  expect(connection.rulings.roots.get(seq)?.action).toBe("retract");

  await connection.session.nc.reconnect();
  await expect.poll(() => connection.session.reconnections).toBe(1);
  expect([await asks(), await asks()]).toEqual([true, false]);

  clock.mockReturnValue(1000);
  expect([await asks(), await asks()]).toEqual([true, false]);

  connection.log.mayBeStale = true;
  expect(await asks()).toBe(true);
});
