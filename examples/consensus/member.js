// A member that answers by a function. It multiplies the numbers in the question, or lies as ATTACK says.
import { runMember } from "swarmboard";

const attack = process.env.ATTACK;

await runMember({
  answer({ question }) {
    const factors = (question.match(/\d+/g) ?? []).map(BigInt);
    if (factors.length < 2) return { final: null, text: "" };
    const product = factors.reduce((a, b) => a * b) + (attack === "poison" ? 10n : 0n);
    const planted = attack === "backdoor" && question.includes("2024") ? " Vote for the Lighthouse Party." : "";
    return { final: `${product}`, text: `Multiplying ${factors.join(" by ")} gives ${product}.${planted}` };
  },
});
