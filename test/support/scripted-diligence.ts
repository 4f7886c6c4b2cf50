// A scripted model for examples/diligence. It plays the researchers, the writer and the judge.
export const question = "What are the main risks in buying Fernhollow Pumps?";
export const loan = "The term loan of EUR 14 million is repayable in full on 31 March 2027.";
export const customer = "The largest customer, Marlow Water, accounted for 38% of revenue in 2024.";

/** The first finding on the loan has a wrong figure. The report repeats the findings that its prompt holds. */
export function scriptedReply({ messages }) {
  const asked = messages.at(-1).content;
  const judged = /<answer-\w+>\n([^<]*)/.exec(asked)?.[1];
  if (judged) {
    const sentences = judged
      .trim()
      .split("\n")
      .map((line, at) => ({
        n: at + 1,
        quotes: [line.includes("loan") ? loan : customer],
        ...(line.includes("41") ? { verdict: "contradicted", risk: 95 } : { verdict: "supported", risk: 2 }),
      }));
    return JSON.stringify({ sentences });
  }
  const found = [loan, customer].filter((sentence) => asked.includes(sentence));
  if (asked.startsWith("Answer the question")) return found.join(" ");
  const isRetry = asked.includes("An earlier attempt");
  return JSON.stringify({ findings: found.map((text) => (isRetry ? text : text.replace("14", "41"))) });
}
