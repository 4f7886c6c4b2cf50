import { mebibyte } from "./limits.ts";
import { SourceError } from "./source.ts";

export function sourceTooLarge(bytesMax: number): SourceError {
  const limit = bytesMax % mebibyte === 0 ? `${bytesMax / mebibyte} MiB` : `${bytesMax} bytes`;
  return new SourceError("too_large", `The source is larger than the limit of ${limit}. Cite a smaller document.`);
}

export function textTooLarge(charsMax: number): SourceError {
  return new SourceError(
    "too_large",
    `The source's text is longer than the limit of ${charsMax} characters. Cite a smaller document.`,
  );
}
