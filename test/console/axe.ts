import { join } from "node:path";
import axe from "axe-core";
import type { Page } from "playwright-core";
import type { Page as FirefoxPage } from "puppeteer-core";
import { expect } from "vitest";

/** With this folder, a picture of each check is saved. */
const folder = process.env.SWARMBOARD_TEST_SCREENSHOTS;
const looks = [420, 1280].flatMap((width) => ["dark", "light"].map((theme) => ({ width, theme })));

/** At both widths and in both themes, fails on any rule of axe-core, or if the page scrolls sideways. */
export async function expectAccessible(page: Page | FirefoxPage, name: string) {
  const isFirefox = "setViewport" in page;
  const before = isFirefox ? page.viewport() : page.viewportSize();
  const resize = (size) => (isFirefox ? page.setViewport(size) : page.setViewportSize(size));
  const problems = [];
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${axe.source};0`);
  for (const { width, theme } of looks) {
    if (theme === "dark") await resize({ width, height: 860 });
    const found = await page.evaluate(async (theme) => {
      document.documentElement.dataset.theme = theme;
      dispatchEvent(new Event("themechange"));
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      // A theme changes only colours, so the other rules run once for each width.
      const rules = theme === "dark" ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
      const { violations } = await window.axe.run({ ...rules, resultTypes: ["violations"], preload: false });
      const wide = [...document.querySelectorAll("html, .page, dialog[open]")].filter(
        (element) => element.scrollWidth > element.clientWidth + 1,
      );
      return [
        ...violations.flatMap(({ id, nodes }) =>
          nodes.slice(0, 3).map(({ target, any }) => `${id}: ${target} ${any[0]?.message ?? ""}`),
        ),
        ...wide.map((element) => `scrolls sideways: ${element.tagName}.${element.className}`),
      ];
    }, theme);
    problems.push(...found.map((problem) => `${name}, ${width} px, ${theme}: ${problem}`));
    const browser = isFirefox ? "firefox" : "chromium";
    if (folder) await page.screenshot({ path: join(folder, `${name}-${browser}-${width}-${theme}.png`) });
  }
  await resize(before);
  expect.soft(problems).toEqual([]);
}
