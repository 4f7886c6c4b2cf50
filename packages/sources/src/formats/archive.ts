import { posix } from "node:path";
import { unzipSync } from "fflate";
import type { Element } from "../layout/markup.ts";
import type { SourceLimits } from "../limits.ts";
import { errorMessage, SourceError } from "../source.ts";
import { decodeText } from "./charset.ts";
import { parseXml } from "./xml-tree.ts";

/** What one source has unpacked so far, its attachments included. */
export interface Unpacked {
  bytes: number;
}

/** The ZIP archive that an Office, OpenDocument or EPUB file is. A part is unpacked only when it is read. */
export class Archive {
  readonly #bytes: Uint8Array;
  readonly #sizes = new Map<string, number>();
  readonly #bytesMax: number;
  readonly #unpacked: Unpacked;

  constructor(bytes: Uint8Array, { unpackedBytesMax, archiveEntriesMax }: SourceLimits, unpacked: Unpacked) {
    this.#bytes = bytes;
    this.#bytesMax = unpackedBytesMax;
    this.#unpacked = unpacked;
    let entries = 0;
    this.#unzip(({ name, originalSize, size }) => {
      if (++entries > archiveEntriesMax)
        throw new SourceError("too_large", `The archive has over ${archiveEntriesMax} entries.`);
      this.#sizes.set(name, (this.#sizes.get(name) ?? 0) + Math.max(originalSize, size));
      return false;
    });
  }

  has(path: string): boolean {
    return this.#sizes.has(path);
  }

  /** The parts that a file lists must be there, or it would be read with a silent gap. */
  text(path: string): string {
    const size = this.#sizes.get(path);
    if (size === undefined) throw new SourceError("unreadable", `The file is damaged: it lacks its part ${path}.`);
    // The unpacker writes no more than the size that an entry declares.
    this.#unpacked.bytes += size;
    if (this.#unpacked.bytes > this.#bytesMax) {
      throw new SourceError("too_large", `The archive unpacks to over ${this.#bytesMax / 2 ** 20} MiB.`);
    }
    return decodeText(this.#unzip(({ name }) => name === path)[path] ?? new Uint8Array());
  }

  xml(path: string, take?: Parameters<typeof parseXml>[1]): Element {
    return parseXml(this.text(path), take);
  }

  #unzip(filter: (entry: { name: string; size: number; originalSize: number }) => boolean): Record<string, Uint8Array> {
    try {
      return unzipSync(this.#bytes, { filter });
    } catch (error) {
      if (error instanceof SourceError) throw error;
      throw new SourceError("unreadable", `The file is damaged or cut short (${errorMessage(error)}).`);
    }
  }
}

/** The part that a link in another part leads to. */
export function resolvePart(from: string, link: string): string {
  const path = link
    .replace(/#.*/, "")
    .replace(/(?:%[\da-f]{2})+/gi, (escaped) => Buffer.from(escaped.replaceAll("%", ""), "hex").toString());
  return posix.resolve("/", posix.dirname(from), path).slice(1);
}
