// How a store's items lie on a topic. This is a stored format.
import { BoardError, type Entry, isCurrent, isHidden, nameProblem, sha256 } from "@swarmboard/core";
import { z } from "zod";

const namespaceSchema = z.array(z.string().regex(/^[^.:\0]+$/)).min(1);

const bodySchema = z.object({
  namespace: namespaceSchema,
  key: z.string(),
  value: z.custom<Record<string, unknown>>((value) => value !== undefined && value !== null),
  /** Which fields semantic search embeds, if the write said. */
  index: z.union([z.literal(false), z.array(z.string())]).optional(),
});

export type ItemBody = z.infer<typeof bodySchema>;

export interface StoredItem extends ItemBody {
  entry: Entry;
  createdAt: string;
}

/** Early 1.x releases of LangGraph let such labels through, and an item under one would never be read back. */
export function requireNamespace(namespace: readonly string[]): void {
  if (namespaceSchema.safeParse(namespace).success) return;
  const rule = 'A namespace is a list of one or more labels, none of them empty or holding ".", ":" or NUL.';
  throw new BoardError("bad_argument", `${JSON.stringify(namespace)} is not a namespace. ${rule}`);
}

/** `users.ada:theme`, since a label holds neither mark. What cannot be a board's key is hashed. */
export function boardKey(namespace: readonly string[], key: string): string {
  const readable = `${namespace.join(".")}:${key}`;
  return nameProblem("key", readable) ? sha256(JSON.stringify([namespace, key])) : readable;
}

/** The items that stand: by namespace in order of first use, and within one in order of creation. */
export function foldItems(entries: readonly Entry[]): StoredItem[] {
  const namespaces = new Map<string, Map<string | null, StoredItem>>();
  const homes = new Map<string | null, Map<string | null, StoredItem>>();
  for (const entry of entries) {
    if (isHidden(entry.standing)) continue;
    const body = bodySchema.safeParse(entry.body).data;
    if (!body || boardKey(body.namespace, body.key) !== entry.key) {
      // A tombstone, or another program's entry, ends whatever item had the key.
      homes.get(entry.key)?.delete(entry.key);
      continue;
    }
    const name = body.namespace.join(".");
    const home = namespaces.get(name) ?? new Map<string | null, StoredItem>();
    namespaces.set(name, home);
    homes.set(entry.key, home);
    home.set(entry.key, { ...body, entry, createdAt: home.get(entry.key)?.createdAt ?? entry.storedAt });
  }
  return [...namespaces.values()].flatMap((home) => [...home.values()]).filter(({ entry }) => isCurrent(entry));
}
