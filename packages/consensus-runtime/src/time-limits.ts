// Ends a miner's slow calls before the step's deadline, so that one text cannot make every miner miss it.
import { pause } from "@swarmboard/board";
import type { Question, Thinker } from "@swarmboard/consensus";
import { BoardError } from "@swarmboard/core";

const scoringShare = 0.9;
/** Leaves time to find the wording that was slow, and to group the others. */
const groupingShare = 0.5;

/** Each call gets a share of what is left of `thinkMs`, counted from now. */
export function withTimeLimits(thinker: Thinker, thinkMs: number): Thinker {
  const endMs = performance.now() + thinkMs;
  const limit =
    <Asked extends Question, Reply>(call: (asked: Asked) => Reply | Promise<Reply>, share: number) =>
    async (asked: Asked): Promise<Reply> => {
      const limitMs = Math.max(0, Math.round(share * (endMs - performance.now())));
      const ended = new AbortController();
      const signal = asked.signal ? AbortSignal.any([asked.signal, ended.signal]) : ended.signal;
      const timeUp = async (): Promise<never> => {
        await pause(limitMs, signal);
        throw new BoardError("timeout", `There was no reply in ${limitMs} ms. Raise "consensus.thinkMs".`);
      };
      try {
        return await Promise.race([call({ ...asked, signal }), timeUp()]);
      } finally {
        ended.abort();
      }
    };
  return {
    answer: thinker.answer.bind(thinker),
    ...(thinker.score && { score: limit(thinker.score.bind(thinker), scoringShare) }),
    ...(thinker.group && { group: limit(thinker.group.bind(thinker), groupingShare) }),
  };
}
