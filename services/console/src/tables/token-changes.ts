import { sha256 } from "@swarmboard/core";
import type { Database, Listener, StoredNote, Table } from "@swarmboard/projection";

/** The note that last replaced each reviewer's token. */
export class TokenChanges implements Listener {
  static readonly version = "token changes 1";
  private readonly byReviewer: Table<string, string>;

  constructor(db: Database) {
    this.byReviewer = db.byName("token_changes");
  }

  /** The note's hash, or undefined if the reviewer still has their first token. */
  latest(reviewer: string): string | undefined {
    return this.byReviewer.get(sha256(reviewer));
  }

  onNote({ action, reviewer, hash }: StoredNote): void {
    if (action === "replace_token") this.byReviewer.set(sha256(reviewer), hash);
  }
}
