// The sign-in page. With a good token it fetches the app, which is not served without one.
import { followSignOuts, forget, signedInTokens, signIn, tabToken } from "../session.ts";
import { recall } from "../storage.ts";
import "./sign-in.css";

const form = document.getElementById("sign-in") as HTMLFormElement;
const field = document.getElementById("token") as HTMLInputElement;
const problem = document.getElementById("problem") as HTMLElement;
const choices = document.getElementById("choices") as HTMLElement;

function get(path: string, token: string): Promise<Response | undefined> {
  return fetch(path, { headers: { authorization: `Bearer ${encodeURIComponent(token)}` } }).catch(() => undefined);
}

async function enter(token: string): Promise<void> {
  const [script, style] = await Promise.all([get("app.js", token), get("app.css", token)]);
  if (script?.status === 401) {
    const wasSignedIn = signedInTokens().includes(token);
    forget(token);
    return ask(wasSignedIn ? "Your token has been replaced or removed." : "That token is not one of this board's.");
  }
  if (!script?.ok || !style?.ok) return ask("The review service does not answer.");
  signIn(token);
  followSignOuts();
  form.parentElement?.remove();
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(await style.text());
  document.adoptedStyleSheets = [sheet];
  await import(URL.createObjectURL(await script.blob()));
}

async function ask(why: string): Promise<void> {
  problem.textContent = why;
  (form.parentElement as HTMLElement).hidden = false;
  field.focus();
  choices.replaceChildren(...(await Promise.all(signedInTokens().map(choiceFor))).flat());
}

/** A button for a reviewer who is signed in in another tab. */
async function choiceFor(token: string): Promise<HTMLElement[]> {
  const status = await get("api/status", token);
  if (status?.status === 401) forget(token);
  if (!status?.ok) return [];
  const button = Object.assign(document.createElement("button"), { type: "button" });
  button.textContent = `Continue as ${(await status.json()).reviewer}`;
  button.addEventListener("click", () => void (signedInTokens().includes(token) ? enter(token) : ask("")));
  return [button];
}

/** The tab's own reviewer. A new tab takes the browser's reviewer only if there is just one. */
function remembered(): string | undefined {
  const [own, all] = [tabToken(), signedInTokens()];
  if (own !== null) return all.find((token) => token === own);
  return all.length === 1 ? all[0] : undefined;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  // People paste the whole address, too.
  void enter(field.value.trim().replace(/^.*token=|#.*$/g, ""));
});

document.documentElement.dataset.theme = recall("theme") ?? "";
const given = new URLSearchParams(location.search).get("token") ?? remembered();
history.replaceState(history.state, "", location.pathname + location.hash);
void (given ? enter(given) : ask(""));
