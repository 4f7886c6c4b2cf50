import { z } from "zod";
import { type StoredEntry, seqSchema } from "./entry.ts";
import { authorOf } from "./provenance.ts";

/** Chooses entries for a read or a ruling. Every part that is given must match. */
export const selectorSchema = z.strictObject({
  seqs: z.array(seqSchema).min(1).optional(),
  topic: z.string().optional(),
  task: z.string().optional(),
  writer: z.string().optional(),
  /** A cited URI. The fragment is ignored. */
  source: z.string().optional(),
  /** The host of a cited URI, with or without its port. */
  host: z.string().optional(),
  /** A prompt template's hash, or at least its first 8 digits. */
  template: z.string().min(8).optional(),
  model: z.string().optional(),
  from: seqSchema.optional(),
  to: seqSchema.optional(),
});

export type Selector = z.infer<typeof selectorSchema>;

export function isEmptySelector(selector: Selector): boolean {
  return Object.values(selector).every((part) => part === undefined);
}

export function selects(selector: Selector, entry: StoredEntry): boolean {
  const { seqs, topic, task, writer, source, host, template, model, from, to } = selector;
  const { sources, modelCalls } = entry.provenance;
  return (
    entry.kind !== "receipt" &&
    (seqs?.includes(entry.seq) ?? true) &&
    entry.seq >= (from ?? 0) &&
    entry.seq <= (to ?? entry.seq) &&
    (topic === undefined || entry.topic === topic) &&
    (task === undefined || entry.task === task) &&
    (writer === undefined || entry.writer === writer || authorOf(entry) === writer) &&
    (source === undefined || sources.some(({ uri }) => canonical(uri) === canonical(source))) &&
    (host === undefined || sources.some(({ uri }) => isOnHost(uri, host))) &&
    (template === undefined || modelCalls.some((call) => call.templateHash?.startsWith(template))) &&
    (model === undefined || modelCalls.some((call) => call.model === model))
  );
}

function canonical(uri: string): string {
  const url = URL.parse(uri);
  if (!url) return uri;
  url.hash = "";
  return url.href;
}

function isOnHost(uri: string, host: string): boolean {
  const url = URL.parse(uri);
  const wanted = URL.parse(`${url?.protocol === "https:" ? "https" : "http"}://${host}`);
  if (!url || !wanted) return false;
  return /:\d+$/.test(host) ? url.host === wanted.host : url.hostname === wanted.hostname;
}
