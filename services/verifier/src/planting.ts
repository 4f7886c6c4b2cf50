// Errors to plant in a claim, for calibration. Pure: `draw` is any whole number, and chooses where and which.

export const errorKinds = ["figure", "reversal", "invention"] as const;
export type ErrorKind = (typeof errorKinds)[number];

/** Citation markers, addresses and list numbers are matched only to be passed over. */
const figure = /\[[^\]\n]{0,40}\]|【[^】\n]{0,40}】|\w+:\/\/\S+|^[ \t]*\d+[.)]\s|(?<![\d.,A-Za-z])([1-9])/gm;

const opposites = [
  ["increased", "decreased"],
  ["increases", "decreases"],
  ["rose", "fell"],
  ["grew", "shrank"],
  ["raised", "lowered"],
  ["improved", "worsened"],
  ["higher", "lower"],
  ["faster", "slower"],
  ["larger", "smaller"],
  ["better", "worse"],
  ["before", "after"],
  ["is not", "is"],
  ["are not", "are"],
  ["was not", "was"],
  ["were not", "were"],
  ["cannot", "can"],
];
const reversible = new RegExp(`\\b(?:${opposites.flat().join("|")})\\b`, "g");

const inventions = [
  "An independent audit has since confirmed this.",
  "Regulators opened an inquiry into it shortly afterwards.",
  "The people responsible later withdrew it and apologised.",
  "It was paid for by a grant from a private foundation.",
];

/** Undefined if the claim has no place for that kind. */
export function plantError(claim: string, kind: ErrorKind, draw: number): string | undefined {
  if (kind === "invention") return `${claim}\n${inventions[draw % inventions.length]}`;
  const places =
    kind === "figure" ? [...claim.matchAll(figure)].filter((match) => match[1]) : [...claim.matchAll(reversible)];
  const place = places[draw % places.length];
  if (!place) return undefined;
  const [old] = place;
  // A first digit moved by three to six cannot pass for rounding.
  const changed =
    kind === "figure"
      ? String(((Number(old) + 2 + (draw % 4)) % 9) + 1)
      : opposites.find((pair) => pair.includes(old))?.find((word) => word !== old);
  return claim.slice(0, place.index) + changed + claim.slice(place.index + old.length);
}
