// Where erasure.test.ts looks for its marker, and the server that stands for everything outside the swarm.
import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { StreamLog } from "@swarmboard/board";
import type { Ending, upIn } from "../support/operating.ts";

type Swarm = Awaited<ReturnType<typeof upIn>>;

/** The signs of a text's vector, as the index stores them. */
export function signsOf(text: string): Buffer {
  return createHash("sha256").update(text).digest().subarray(0, 8);
}

/** A chat model that repeats its prompt, an embedding model, and the webhook's receiver. */
export async function outsideServer(atEnd: Ending) {
  const [embedded, announced]: string[][] = [[], []];
  const vectorOf = (text: string) =>
    Array.from({ length: 64 }, (_, bit) => ((signsOf(text)[bit >> 3] >> (bit & 7)) & 1) - 0.5);
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const { input = [], messages = [] } = JSON.parse(text);
    if (request.url.endsWith("/hook")) announced.push(text);
    embedded.push(...input);
    const data = input.map((item: string, index: number) => ({ index, embedding: vectorOf(item) }));
    const choices = [{ message: { role: "assistant", content: messages.at(-1)?.content }, finish_reason: "stop" }];
    response.setHeader("content-type", "application/json").end(JSON.stringify({ data, choices }));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  atEnd(() => new Promise((resolve) => server.close(resolve).closeAllConnections()));
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, embedded, announced };
}

/** Every message that an identity's credentials can fetch, with none of the library's decoding. */
export async function rawBytes(swarm: Swarm, identity: string): Promise<Buffer> {
  const { session } = await swarm.open(identity);
  const { boardStream, verdictStream, evidenceStream, stateStream, keyStream } = session.subjects;
  const found = [];
  for (const stream of [boardStream, verdictStream, evidenceStream, stateStream, keyStream]) {
    if ((await session.ask(`${session.api}.STREAM.MSG.GET.${stream}`, '{"seq":1}')) === "absent") continue;
    for (const { subject, data } of (await all(new StreamLog(session, stream).scan(">"))).flat())
      found.push(Buffer.from(subject), data);
  }
  return Buffer.concat(found);
}

/** Among the brokers' data, the projections and all else in the swarm's state folder. */
export async function filesWith(swarm: Swarm, has: (bytes: Buffer) => boolean): Promise<string[]> {
  const files = await readdir(swarm.local.stateFolder, { recursive: true, withFileTypes: true });
  const found = [];
  for (const file of files.filter((item) => item.isFile())) {
    const path = join(file.parentPath, file.name);
    if (has(await readFile(path).catch(() => Buffer.alloc(0)))) found.push(path);
  }
  return found;
}

export function hasText(text: string): (bytes: Buffer) => boolean {
  return (bytes) => bytes.toString("latin1").toLowerCase().includes(text);
}

export async function all<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}
