import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";

/** A page on which an error, a breach of its policy or a request to another host fails the test. */
export async function openPage(browser: Browser, url: string, options: BrowserContextOptions = {}) {
  const page = await browser.newPage({ locale: "en-US", ...options });
  const faults: string[] = [];
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => /policy|trusted/i.test(line.text()) && faults.push(line.text()));
  page.on("request", (sent) => new URL(sent.url()).origin === new URL(url).origin || faults.push(sent.url()));
  await page.goto(url);
  await page.locator(".panel").first().waitFor();
  return page;
}

export const panel = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

export const shows = (place: Page | Locator, text: string | RegExp) =>
  place.getByText(text).first().waitFor();

export const overflow = (page: Page) => page.evaluate("document.documentElement.scrollWidth - innerWidth");

/** Tabs to the control whose text begins with `label`, and presses Enter. Gives how many Tabs it took. */
export async function press(page: Page, label: string): Promise<number> {
  const controls = page.locator("a, button, summary");
  const target = controls.filter({ hasText: new RegExp(`^\\s*${label}`) });
  await target.first().waitFor();
  const focused = target.and(page.locator(":focus"));
  let presses = 0;
  for (; (await focused.count()) === 0; presses++) {
    expect(presses, `Tab reaches ${label}`).toBeLessThan(60);
    await page.keyboard.press("Tab");
  }
  expect(await page.evaluate("getComputedStyle(document.activeElement).outlineStyle")).toBe("solid");
  await page.keyboard.press("Enter");
  return presses;
}
