import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));

/** `SWARMBOARD_TEST_CHROMIUM` names one, and then the browser tests cannot be skipped. */
export const chromiumPath = process.env.SWARMBOARD_TEST_CHROMIUM || onPath.find((path) => existsSync(path));

export function launch() {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath: chromiumPath, args });
}
