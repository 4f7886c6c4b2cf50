/**
 * Estimates a text's tokens without a model's vocabulary, erring high for ordinary text. Counting
 * characters alone would take Chinese for a fifth of its cost.
 */
export function estimateTokens(text: string): number {
  let tenths = 0;
  for (const [piece] of text.matchAll(/[A-Za-z]+|\s+|[^A-Za-z\s]/gu)) tenths += costInTenths(piece);
  return Math.ceil(tenths / 10);
}

function costInTenths(piece: string): number {
  const code = piece.codePointAt(0) ?? 0;
  if (piece === " ") return 0;
  if (code < 0x80 || piece.trim() === "") return 10 * Math.ceil(piece.length / 5);
  // By length in UTF-8, which is what byte-level vocabularies fall back to.
  if (code < 0x800) return 10;
  return code < 0x10000 ? 16 : 30;
}
