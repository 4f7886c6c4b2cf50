import { isUtf8 } from "node:buffer";
import { Packr } from "msgpackr";

// Plain maps with the shortest headers, so that any language's msgpack reads and reproduces the bytes.
const options = {
  useRecords: false,
  variableMapSize: true,
  mapsAsObjects: true,
  skipValues: [undefined],
  useToJSON: false,
  int64AsType: "number" as const,
};
const packr = new Packr(options);

export function pack(value: unknown): Uint8Array {
  return packr.pack(value);
}

export interface Shape {
  nestingMax: number;
  /** Whether byte strings may appear. They never do in content. */
  binary: boolean;
}

/** Decodes bytes from an untrusted writer. Throws, naming the cause, unless they are plain data of this shape. */
export function unpack(bytes: Uint8Array, shape: Shape): unknown {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // msgpackr also builds errors, sets and shared references from extension types, and trusts stated lengths.
  if (skipValue(buffer, 0, shape.nestingMax, shape.binary) !== buffer.length) throw new Error("stray or missing bytes");
  return packr.unpack(buffer);
}

/** Returns the offset after the value that starts at `at`. */
function skipValue(bytes: Buffer, at: number, nestingLeft: number, binary: boolean): number {
  const tag = bytes[at];
  if (tag === undefined) throw new Error("the data ends early");
  if (tag < 0x80 || tag >= 0xe0 || tag === 0xc0 || tag === 0xc2 || tag === 0xc3) return at + 1;
  if (tag < 0x90) return skipItems(bytes, at + 1, tag & 0x0f, true, nestingLeft, binary);
  if (tag < 0xa0) return skipItems(bytes, at + 1, tag & 0x0f, false, nestingLeft, binary);
  if (isText(tag)) return skipText(bytes, at, false);
  if (tag >= 0xdc) {
    const width = tag & 1 ? 4 : 2;
    return skipItems(bytes, at + 1 + width, bytes.readUIntBE(at + 1, width), tag >= 0xde, nestingLeft, binary);
  }
  if (tag >= 0xc4 && tag <= 0xc6 && binary) {
    const width = 1 << (tag - 0xc4);
    return at + 1 + width + bytes.readUIntBE(at + 1, width);
  }
  if (tag >= 0xca && tag <= 0xd3) return skipNumber(bytes, at, tag);
  throw new Error(`msgpack type 0x${tag.toString(16)} is not JSON data`);
}

function skipItems(bytes: Buffer, from: number, count: number, map: boolean, nestingLeft: number, binary: boolean) {
  if (nestingLeft === 0) throw new Error("nested too deep");
  let at = from;
  for (let index = 0; index < count; index++) {
    if (map) at = skipText(bytes, at, true);
    at = skipValue(bytes, at, nestingLeft - 1, binary);
  }
  return at;
}

function isText(tag: number): boolean {
  return (tag >= 0xa0 && tag < 0xc0) || (tag >= 0xd9 && tag <= 0xdb);
}

function skipText(bytes: Buffer, at: number, isField: boolean): number {
  const tag = bytes[at] ?? 0;
  if (!isText(tag)) throw new Error("a field name is not text");
  const width = tag < 0xc0 ? 0 : 1 << (tag - 0xd9);
  const start = at + 1 + width;
  const end = start + (width === 0 ? tag & 0x1f : bytes.readUIntBE(at + 1, width));
  if (end > bytes.length) throw new Error("the data ends early");
  if (!isShortAscii(bytes, start, end) && !isUtf8(bytes.subarray(start, end))) throw new Error("text is not UTF-8");
  if (isField && end - start === 9 && bytes[start] === 0x5f && bytes.toString("latin1", start, end) === "__proto__") {
    throw new Error('a field is named "__proto__"');
  }
  return end;
}

function isShortAscii(bytes: Buffer, start: number, end: number): boolean {
  if (end - start > 96) return false;
  for (let at = start; at < end; at++) if ((bytes[at] ?? 0) > 0x7f) return false;
  return true;
}

function skipNumber(bytes: Buffer, at: number, tag: number): number {
  if (tag <= 0xcb) {
    const value = tag === 0xca ? bytes.readFloatBE(at + 1) : bytes.readDoubleBE(at + 1);
    if (!Number.isFinite(value)) throw new Error("a number is not finite");
    return at + (tag === 0xca ? 5 : 9);
  }
  const width = 1 << (tag & 3);
  if (width === 8) {
    const value = tag === 0xcf ? bytes.readBigUInt64BE(at + 1) : bytes.readBigInt64BE(at + 1);
    if (!Number.isSafeInteger(Number(value))) throw new Error("an integer is beyond 2^53");
  }
  return at + 1 + width;
}
