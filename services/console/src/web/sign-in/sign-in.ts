// The sign-in page. With a good token it fetches the app, which is not served without one.
import { keep, recall } from "../storage.ts";
import "./sign-in.css";

const form = document.getElementById("sign-in") as HTMLFormElement;
const field = document.getElementById("token") as HTMLInputElement;
const problem = document.getElementById("problem") as HTMLElement;

async function enter(token: string): Promise<void> {
  const headers = { authorization: `Bearer ${encodeURIComponent(token)}` };
  const answers = await Promise.all(["app.js", "app.css"].map((name) => fetch(name, { headers }))).catch(() => []);
  const [script, style] = answers;
  if (script?.status === 401) return ask("That token is not one of this board's.");
  if (!script?.ok || !style?.ok) return ask("The review service does not answer.");
  keep("token", token);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(await style.text());
  document.adoptedStyleSheets = [sheet];
  await import(URL.createObjectURL(await script.blob()));
  form.remove();
}

function ask(why: string): void {
  problem.textContent = why;
  form.hidden = false;
  field.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  // People paste the whole address, too.
  void enter(field.value.trim().replace(/^.*token=/, ""));
});

document.documentElement.dataset.theme = recall("theme") ?? "";
const given = new URLSearchParams(location.search).get("token") ?? recall("token");
history.replaceState(null, "", location.pathname + location.hash);
if (given) void enter(given);
else ask("");
