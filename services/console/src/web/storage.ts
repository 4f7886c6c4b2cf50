// Local storage belongs to one origin, port included, which a cookie does not.
const key = (name: string): string => `swarmboard ${location.pathname} ${name}`;

export function recall(name: "token" | "theme"): string | null {
  return localStorage.getItem(key(name));
}

export function keep(name: "token" | "theme", value: string | null): void {
  if (value === null) localStorage.removeItem(key(name));
  else localStorage.setItem(key(name), value);
}
