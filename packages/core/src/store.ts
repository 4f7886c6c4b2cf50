/**
 * Where a fold keeps its state: a `Map` in a reader, a table in a projection. Values must be plain JSON,
 * and a value that was changed in place must be set again.
 */
export interface Store<Key, Value> {
  readonly size: number;
  get(key: Key): Value | undefined;
  has(key: Key): boolean;
  set(key: Key, value: Value): unknown;
  delete(key: Key): unknown;
}

/** Opens stores by name. The same name gives a projection's fold back the state that it had. */
export interface Stores {
  bySeq<Value>(name: string): Store<number, Value>;
  byName<Value>(name: string): Store<string, Value>;
}

export const inMemory: Stores = { bySeq: () => new Map(), byName: () => new Map() };
