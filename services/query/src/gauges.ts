import type { Gauge } from "@swarmboard/board";
import type { Cost } from "@swarmboard/core";

/** There is no label for the task: a series for each would grow without limit. */
export function costGauges({ by }: Cost): Gauge[] {
  return [
    {
      name: "swarmboard_model_tokens",
      help: "Tokens sent to and written by models, over the board's life",
      samples: by.flatMap(({ agent, model, inputTokens, outputTokens }) => [
        { labels: { agent, model, direction: "input" }, value: inputTokens },
        { labels: { agent, model, direction: "output" }, value: outputTokens },
      ]),
    },
    {
      name: "swarmboard_model_calls",
      help: "Calls to models, over the board's life",
      samples: by.map(({ agent, model, calls }) => ({ labels: { agent, model }, value: calls })),
    },
  ];
}
