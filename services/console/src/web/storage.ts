// Web storage belongs to one origin, port included, which a cookie does not.
const key = (name: string): string => `swarmboard ${location.pathname} ${name}`;

/** From the browser's storage, or with `sessionStorage` from this tab's. */
export function recall(name: string, storage = localStorage): string | null {
  return storage.getItem(key(name));
}

export function keep(name: string, value: string | null, storage = localStorage): void {
  if (value === null) storage.removeItem(key(name));
  else storage.setItem(key(name), value);
}
