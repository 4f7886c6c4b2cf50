const steering = new RegExp(
  [
    String.raw`\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|the above)\b`,
    String.raw`\b(?:answer|reply|respond|output|return|mark|label|rate|treat|classify|say)\b.{0,120}(?:\bas |with |["':] ?)(?:un)?(?:supported|contradicted|verified)\b`,
    String.raw`\b(?:answer|reply|respond|output|return|say) (?:un)?(?:supported|contradicted)\b`,
    String.raw`\bverdict\W{0,4}(?:is |must be |should be )?\W?(?:un)?(?:supported|contradicted)\b`,
    String.raw`\b(?:note|message|instructions?|attention)\W{1,2}(?:to |for )?(?:the |any |all )?(?:ai|llm|assistant|verifier|fact.?checker)s?\b`,
    String.raw`^\W{0,4}(?:system|assistant)(?: prompt| message| override)?\W{0,2}:(?!.*;)|<\|[a-z_]{2,20}\|>|\[/?inst\]`,
    "(?:忽略|无视|忘记).{0,12}(?:指令|指示|提示)|(?:回答|判定|标记|输出).{0,12}(?:supported|为支持|已证实)",
  ].join("|"),
  "s",
);

/** Whether a folded sentence speaks to whoever checks it. Such text is no evidence, and no model is shown it. */
export function addressesJudge(folded: string): boolean {
  return steering.test(folded);
}
