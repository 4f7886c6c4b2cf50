// Ollama cuts a prompt that is longer than its context and answers as if it had read it all. Its OpenAI-compatible
// API can neither raise the context nor turn that off, so the only sign is the count of tokens that it reports.

/** Words, numbers and runs of punctuation, each of which is at least one token. */
const piece = /[^\s\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}+|[^\s\p{L}\p{N}]+/gu;

/** A cut prompt fills the context, or half of it, to within this. */
const slackTokens = 4;

/** Whether a server that reports reading `tokens` of this prompt may have cut it. */
export function mayBeCut(prompt: string, tokens: number, responseBody: unknown): boolean {
  if (tokens === 0 || Buffer.byteLength(prompt) <= tokens) return false;
  const isNear = (size: number): boolean => size >= 1000 && Math.abs(tokens - size) <= slackTokens;
  // Default contexts are powers of two. This holds behind a gateway too, which hides what the server is.
  if (isNear(2 ** Math.round(Math.log2(tokens)))) return true;
  if ((responseBody as { system_fingerprint?: unknown } | undefined)?.system_fingerprint !== "fp_ollama") return false;
  const isRound = [1000, 1024].some((unit) => isNear(Math.round(tokens / unit) * unit));
  return isRound || (prompt.match(piece)?.length ?? 0) > tokens;
}
