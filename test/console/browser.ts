import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

function find(names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find((path) => existsSync(path));
}

/** `SWARMBOARD_TEST_CHROMIUM` names one, and then the browser tests cannot be skipped. */
export const chromiumPath =
  process.env.SWARMBOARD_TEST_CHROMIUM ||
  find(["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]);
/** `SWARMBOARD_TEST_FIREFOX` likewise. A plain `firefox` is not looked for, since it may be a stub or a snap. */
export const firefoxPath = process.env.SWARMBOARD_TEST_FIREFOX || find(["firefox-esr"]);

/** Neither browser resolves a name or uses a proxy, so each reaches only the console's loopback address. */
export function launch() {
  const quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  const args = [...quiet, "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return chromium.launch({ executablePath: chromiumPath, args });
}

/** Through Puppeteer, because Playwright sends a stock Firefox commands that it lacks. */
export async function launchFirefox() {
  const puppeteer = await import("puppeteer-core");
  const extraPrefsFirefox = {
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
  };
  return puppeteer.launch({ browser: "firefox", executablePath: firefoxPath, extraPrefsFirefox, timeout: 120_000 });
}
