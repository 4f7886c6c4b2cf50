// Draws the README's picture from the demo: npx tsx test/console/screenshot.ts
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { launch } from "./browser.ts";

const demo = spawn(process.execPath, ["dist/cli.js", "demo", "--open"], { stdio: ["ignore", "pipe", "inherit"] });
const browser = await launch();
try {
  let link = "";
  for await (const line of createInterface({ input: demo.stdout })) {
    link = /^Review console: (.+)/.exec(line)?.[1] ?? "";
    if (link) break;
  }
  demo.stdout.resume();
  const page = await browser.newPage({ viewport: { width: 1400, height: 860 }, deviceScaleFactor: 1.5 });
  await page.goto(link);
  await page.locator(".node").first().waitFor();
  await page.screenshot({ path: "docs/console.png" });
} finally {
  await browser.close();
  demo.kill();
}
