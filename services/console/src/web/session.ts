// Who is signed in. The browser keeps every signed-in reviewer's token, and each tab remembers which one is its own.
import { keep, recall } from "./storage.ts";

export function signedInTokens(): string[] {
  return recall("token")?.split(" ") ?? [];
}

/** Null in a new tab. After a sign-out it is empty, so that the tab never falls back to another reviewer. */
export function tabToken(): string | null {
  return recall("token", sessionStorage);
}

export function signIn(token: string): void {
  // Drafts and ticks are not handed to the tab's next reviewer.
  if (tabToken() !== token) sessionStorage.clear();
  keep("token", [...new Set([...signedInTokens(), token])].join(" "));
  keep("token", token, sessionStorage);
}

export function forget(token: string | null): void {
  keep(
    "token",
    signedInTokens()
      .filter((other) => other !== token)
      .join(" ") || null,
  );
}

/** Signs this tab's reviewer out of every tab, and drops their drafts. */
export function signOut(): void {
  forget(tabToken());
  sessionStorage.clear();
  keep("token", "", sessionStorage);
  location.reload();
}

export function followSignOuts(): void {
  const check = (): void => void (signedInTokens().includes(tabToken() ?? "") || signOut());
  addEventListener("storage", check);
  // A page that comes back from the history's cache has missed the event.
  addEventListener("pageshow", check);
}
