import { formatHeading, formatItem, type Heading, type Item } from "@swarmboard/board";
import type { SigningContext } from "@swarmboard/core";
import { leafOf, missingLeaf, openCheckpoint, signCheckpoint } from "./checkpoint.ts";
import { Tree } from "./tree.ts";

export interface History {
  heading: Heading;
  items: AsyncIterable<HistoryItem> | Iterable<HistoryItem>;
}

/** A running swarm can add an encrypted entry's key, or say that it is gone with no ruling to explain that. */
export type HistoryItem = Item & { key?: Uint8Array | "missing" | undefined };

/** The lines of an export, without their line ends. The history's checkpoints must come before its messages. */
export async function* exportLines({ heading, items }: History, signing: () => SigningContext): AsyncGenerator<string> {
  yield formatHeading(heading);
  let checkpointed = new Tree();
  const tail: string[] = [];
  const fillTo = (seq: number): void => {
    while (checkpointed.size + tail.length < seq) tail.push(missingLeaf);
  };
  for await (const item of items) {
    if ("checkpoint" in item) {
      const opened = openCheckpoint(item.checkpoint, "checkpoint", heading.boardId);
      if (typeof opened !== "string") checkpointed = opened.tree;
      yield formatItem(item);
    } else if ("message" in item) {
      const { seq } = item.message;
      fillTo(seq - 1);
      if (seq > checkpointed.size) tail.push(leafOf(item.message));
      yield formatItem(item);
    }
  }
  fillTo(heading.position);
  yield formatItem({ trailer: signCheckpoint(signing(), "export", checkpointed, tail) });
}
