// What the browser tests share: a window that reports its faults, and the steps that a reviewer repeats.
import type { Browser, Locator, Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";

/**
 * Returns a way to open tabs that share their storage, as one person's do. The test fails if one throws, breaks its
 * content policy or calls another origin.
 */
export async function newWindow(browser: Browser) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 860 } });
  const faults = [];
  context.setDefaultTimeout(60_000);
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return async (address: string) => {
    const page = await context.newPage();
    const { origin } = new URL(address);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content.Security/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && new URL(url).origin !== origin) faults.push(url);
    });
    await page.goto(address);
    return page;
  };
}

export const visit = (page: Page, place: string) => page.evaluate((hash) => location.assign(hash), `#/${place}`);
export const texts = (page: Page, selector: string) => expect.poll(() => page.locator(selector).allTextContents());
export const button = (scope: Page | Locator, name: string) => scope.getByRole("button", { name, exact: true });
export const field = (scope: Page | Locator, name: string) => scope.getByLabel(name, { exact: true });
export const dialogOf = (page: Page) => page.getByRole("dialog");

export async function confirm(page: Page, name: string) {
  await button(dialogOf(page), name).click();
  await dialogOf(page).waitFor({ state: "detached" });
}

/** Presses a key once the entry is open. */
export async function press(page: Page, seq: number, key: string) {
  await page.getByRole("article", { name: `Entry ${seq}`, exact: true }).waitFor();
  await page.keyboard.press(key);
}

/** The browser would hit it at its centre, so no box hides it. */
export function expectInSight(page: Page, selector: string) {
  const isHit = (selector: string) => {
    const element = document.querySelector(selector);
    const box = element?.getClientRects()[0];
    return Boolean(box && element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)));
  };
  return expect.poll(() => page.evaluate(isHit, selector), { message: selector }).toBe(true);
}
