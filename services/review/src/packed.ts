const pageWords = 1 << 16;
const wordMax = 2 ** 32 - 1;

/** An unbounded array of unsigned 32-bit numbers, zero until set, that grows a page at a time. */
class Words {
  length = 0;
  private readonly pages: Uint32Array[] = [];

  at(index: number): number {
    return this.pages[Math.floor(index / pageWords)]?.[index % pageWords] ?? 0;
  }

  /** No board that fits in memory has a position beyond a word, so a larger number is a writer's invention. */
  set(index: number, value: number): void {
    const number = Math.floor(index / pageWords);
    const page = this.pages[number] ?? new Uint32Array(pageWords);
    this.pages[number] = page;
    page[index % pageWords] = Math.min(value, wordMax);
  }

  push(value: number): void {
    this.set(this.length++, value);
  }
}

/** A list of numbers for each position. */
export class PackedLists {
  /** By position: where its latest item ends. Each item is a value, then where the one before it ends. */
  private readonly ends = new Words();
  private readonly items = new Words();

  add(seq: number, value: number): void {
    this.items.push(value);
    this.items.push(this.ends.at(seq));
    this.ends.set(seq, this.items.length);
  }

  /** In the order added. */
  get(seq: number): number[] {
    const values: number[] = [];
    for (let end = this.ends.at(seq); end > 0; end = this.items.at(end - 1)) values.push(this.items.at(end - 2));
    return values.reverse();
  }
}
