/** Layout and punctuation differ between one extraction and another; words and figures must not. An ellipsis skips. */
export function holdsQuote(text: string, quote: string | undefined): boolean {
  if (!quote) return true;
  const source = plain(text);
  return quote.split(/\.\.\.|…/).every((piece) => holdsWhole(source, plain(piece)));
}

/** Letters, figures and per cent signs. A space is left only where two figures would otherwise run together. */
function plain(words: string): string {
  return words
    .replace(/[⁰¹²³⁴-⁹]+/g, " $&")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<!\d)[.,]|[.,](?!\d)|[^\p{L}\p{N}%.,]/gu, " ")
    .replace(/ +/g, " ")
    .replace(/(?<!\d) | (?!\d)/g, "");
}

/** "2%" is not a quote of "4.2%", nor "50" of "500". */
function holdsWhole(source: string, piece: string): boolean {
  const [startsInFigure, endsInFigure] = [/^\d/.test(piece), /\d$/.test(piece)];
  const continuesFigure = (at: number): boolean => /[\d.,]/.test(source[at] ?? "");
  for (let at = source.indexOf(piece); at >= 0; at = source.indexOf(piece, at + 1)) {
    if (!(startsInFigure && continuesFigure(at - 1)) && !(endsInFigure && continuesFigure(at + piece.length)))
      return true;
  }
  return false;
}
