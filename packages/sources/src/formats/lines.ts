import { textTooLarge } from "../limits.ts";

/** Collects lines of text. Repeating headers and paths can multiply a small document, so the total is bounded. */
export class Lines {
  readonly all: string[] = [];
  readonly #charsMax: number;
  #chars = 0;

  constructor(charsMax: number) {
    this.#charsMax = charsMax;
  }

  add(line: string): void {
    if (line === "") return;
    this.#chars += line.length + 1;
    if (this.#chars > this.#charsMax) throw textTooLarge(this.#charsMax);
    this.all.push(line);
  }

  /** Adds the fields as one line. They are measured first, since joining is what takes the memory. */
  addFields(fields: string[], prefix = ""): void {
    if (fields.length === 0) return;
    if (fields.reduce((sum, field) => sum + field.length, 0) > this.#charsMax) throw textTooLarge(this.#charsMax);
    this.add(prefix + fields.join("; "));
  }

  toString(): string {
    return this.all.join("\n");
  }
}

export function oneLine(text: string): string {
  return text
    .replace(/[\u00ad\u200b\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

export function field(name: string | undefined, value: string): string {
  return name ? `${name.replace(/[:：]$/, "")}: ${value}` : value;
}
