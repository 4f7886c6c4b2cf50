// Draws the README's picture: npx tsx test/console/screenshot.ts
import { askReview } from "@swarmboard/operator";
import { launch } from "./browser.ts";
import { readingSwarm } from "./reading-swarm.ts";

const swarm = await readingSwarm();
const browser = await launch();
try {
  const { url } = await askReview(swarm.operator.session, "console", { reviewer: "ada" });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1.5 });
  await page.goto(url);
  for (const part of [".source-text .passage", ".node"]) await page.locator(part).first().waitFor();
  await page.screenshot({ path: "docs/console.png" });
} finally {
  await browser.close();
  await swarm.stop();
}
