/** Something wrong with a history. The first six kinds name a message; the others are about its proof. */
export interface Finding {
  kind:
    | "changed"
    | "dropped"
    | "reordered"
    | "forged"
    | "misapplied"
    | "lost"
    | "bad_checkpoint"
    | "bad_export"
    | "wrong_root";
  /** The position on the board. */
  seq?: number | undefined;
  /** The end of a run of dropped positions. */
  through?: number | undefined;
  /** In an export, the line of the file. */
  line?: number | undefined;
  reason: string;
}
