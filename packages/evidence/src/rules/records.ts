// A sentence restates a table row or an object when it gives values together with their own row and column headers.
import { isDate } from "../reading/figure.ts";
import { denials, negation, suppositions, termOf } from "../reading/lexicon.ts";
import type { Statement } from "../reading/statement.ts";
import type { Token } from "../reading/tokens.ts";
import { type Difference, isInScope, isRival, isSame, type Match } from "./token-match.ts";

type Cell = NonNullable<Statement["cells"]>[number];

const affirmations = new Set(["yes", "true"].map(termOf));
const serialNames = new Set(["id", "no", "number", "index", "rank"].map(termOf));
const periods = new Set(["year", "date", "month", "quarter", "period"].map(termOf));

export function matchRecord(claim: Token[], statement: Statement): Match | undefined {
  const { cells = [], row } = statement;
  const find = (stated: Token): Token | undefined => claim.find((claimed) => isSame(claimed, stated));
  const filled = cells.filter(({ value }) => value.length > 0);
  // A row that starts with a serial number is named by its next cell.
  const serial = filled.length > 2 && isSerial(filled[0]) ? filled[0] : undefined;
  const first = filled[serial ? 1 : 0];
  const label = filled.length > 1 && !first?.value.some(({ figure }) => figure?.kind === "amount") ? first : undefined;
  const values = cells.filter((cell) => cell !== label);
  const isShared = ({ term }: Token): boolean =>
    values.length > 1 && values.every(({ header }) => header.some((other) => other.term === term));
  const isNamed = ({ header }: Cell): boolean =>
    header.length === 0 || (label && values.length === 1 && header.every(({ figure }) => figure))
      ? filled.length <= 2
      : header.some(find) && header.every((token) => find(token) || (isShared(token) && !isQualifier(token)));

  /** The claim's tokens that each cell accounts for. */
  const uses = new Map<Cell, Token[]>();
  const free = new Set(claim);
  const take = (cell: Cell, value: Token[]): void => {
    const named = cell.header.filter((token) => !isShared(token)).flatMap((token) => find(token) ?? []);
    uses.set(cell, [...value, ...named]);
    for (const token of [...value, ...claim.filter((ours) => cell.header.some((t) => isSame(ours, t)))])
      free.delete(token);
  };
  const pending: Cell[] = [];
  for (const cell of filled) {
    const isPeriod = cell.header.some(({ term }) => periods.has(term)) && cell.header.length === 1;
    if (cell !== label && !isPeriod && !isNamed(cell)) continue;
    const value = valueIn([...free], cell);
    if (value) take(cell, value);
    else if (cell !== label) pending.push(cell);
  }
  const differences: Difference[] = [];
  for (const cell of pending.filter(({ value }) => value.length === 1)) {
    const [stated] = cell.value as [Token];
    const claimed = [...free].find(
      (token) => token.figure && isRival(token, stated) && !cell.header.some((t) => isSame(token, t)),
    );
    if (!claimed) continue;
    differences.push({ claimed, stated });
    take(cell, [claimed]);
  }

  const isLabelled = !label || uses.has(label) || (serial !== undefined && uses.has(serial));
  const used = [...uses].filter(([cell]) => cell !== label);
  if (used.length === 0 || (row !== undefined && !isLabelled)) return undefined;
  // A cell does not say which way its figure moved, or what it is greater than.
  if (claim.some(({ link, figure }) => link === "than" || (link && figure && !isDate(figure)))) return undefined;
  if (![...free].every((token) => isInScope(token, statement))) return undefined;
  if (areMixedUp(used, label && uses.get(label)) || filled.some((cell) => !uses.has(cell) && isVerdict(cell)))
    return undefined;
  return { differences, isPartial: !isLabelled };
}

function isSerial(cell: Cell | undefined): boolean {
  const [only, more] = cell?.value ?? [];
  const name = cell?.header.at(-1)?.term ?? "id";
  return only?.figure?.kind === "amount" && !more && serialNames.has(name);
}

const isQualifier = ({ term }: Token): boolean => denials.has(term) || suppositions.has(term);

/** The claim's tokens that give the cell's value, in its order. A tick needs none, and a cross needs a "no". */
function valueIn(claim: Token[], { value }: Cell): Token[] | undefined {
  const only = value.length === 1 ? value[0] : undefined;
  if (only && affirmations.has(only.term)) return claim.filter(({ term }) => affirmations.has(term));
  const isDenial = (ours: Token, theirs: Token): boolean => theirs.term === termOf("false") && ours.term === negation;
  const from = claim.findIndex((_, at) =>
    value.every((theirs, step) => {
      const ours = claim[at + step];
      return ours && (isSame(ours, theirs) || (only && isDenial(ours, theirs)));
    }),
  );
  return from < 0 ? undefined : claim.slice(from, from + value.length);
}

/** Each value must stand beside its own header, and "Bob's manager is Alice" is not Alice's row. */
function areMixedUp(used: [Cell, Token[]][], label: Token[] | undefined): boolean {
  const spans = used
    .map(([, tokens]) => ({
      start: Math.min(...tokens.map((t) => t.start)),
      end: Math.max(...tokens.map((t) => t.end)),
    }))
    .sort((a, b) => a.start - b.start);
  if (spans.some((span, at) => span.start < (spans[at - 1]?.end ?? 0))) return true;
  const labelStart = label?.[0]?.start ?? 0;
  return used.some(([{ value }, [given]]) => !value.some(({ figure }) => figure) && (given?.start ?? 0) < labelStart);
}

/** A value such as "rejected" or "forecast" speaks of the whole record. A "no" speaks of its own column. */
function isVerdict({ header, value }: Cell): boolean {
  if (!value.some(isQualifier)) return false;
  const isAnswer = value.length === 1 && [negation, termOf("false")].includes(value[0]?.term ?? "");
  return !isAnswer || header.some(({ term }) => /^(?:answer|true|correct|valid|verifi|verdict|confirm)$/.test(term));
}
