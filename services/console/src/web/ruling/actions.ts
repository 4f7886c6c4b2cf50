/** In the order offered. `reach` says what becomes of the entries that rely on the target. */
export const actions = {
  undo: {
    key: "u",
    effect: "The retraction is undone, and agents see it again. If it was flagged or found wrong, it is flagged.",
    reach: "no longer tainted by it",
  },
  restore: {
    key: "U",
    effect: "It was right after all: the retraction is undone, any doubt is dismissed, and agents get no warning.",
    reach: "no longer tainted by it",
  },
  correct: {
    key: "c",
    effect: "Your version replaces it, and agents redo the work that relied on it.",
    reach: "built on it",
  },
  retract: {
    key: "r",
    effect: "Agents stop seeing it, and all that relies on it. You can undo this later.",
    reach: "tainted",
  },
  release: {
    key: "e",
    effect: "It goes to the topic's subscribers. A release cannot be undone, but the entry can be retracted.",
    reach: "built on it",
  },
  dismiss: {
    key: "d",
    effect: "A false alarm: its flag is lifted, and a new verdict will not bring it back.",
    reach: "built on it",
  },
  flag: {
    key: "f",
    effect: "Agents still see it, and all that relies on it, but with a warning.",
    reach: "flagged with it",
  },
};

export type Action = keyof typeof actions;

/** For a claim that was right until its source changed. */
export const outdatedEffects: Partial<Record<Action, string>> = {
  correct: "Bring it up to date: your version replaces it, and agents redo the work that relied on it.",
  dismiss: "It still serves as it is, so its warning is lifted.",
};
