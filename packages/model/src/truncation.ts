// Ollama cuts a prompt that is longer than its context and answers as if it had read it all. Its OpenAI-compatible
// API can neither raise the context nor turn that off, so the only sign is the count of tokens that it reports.

/** The pieces that tokenizers split text into before they look it up. No token spans two. */
const piece = /[^\s\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}+|[^\s\p{L}\p{N}]+/gu;

/** A count that the text's tokens exceed. The margin is for tokenizers that split a little differently. */
export function tokensAtLeast(text: string): number {
  return Math.floor((text.match(piece)?.length ?? 0) * 0.9);
}

/** Contexts are powers of two by default, and a cut prompt fills one, or half of one, to within a few tokens. */
export function isNearContextSize(tokens: number): boolean {
  return tokens > 1000 && Math.abs(tokens - 2 ** Math.round(Math.log2(tokens))) <= 8;
}

export function isFromOllama(responseBody: unknown): boolean {
  return (responseBody as { system_fingerprint?: unknown } | undefined)?.system_fingerprint === "fp_ollama";
}
