import { councilReply, createNight, freePort, runBin, writeFiles } from "@nightloom/testkit";
import axe from "axe-core";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { browserPeer, launchBrowser } from "./browser.ts";
import { openPage, overflow, panel, press, shows } from "./pages.ts";
import { openStage, type Stage, startBoard } from "./stage.ts";
import { playStory } from "./story.ts";

const RUN = "#/runs/shop-41-a1b2c3";
const TABS = ["", "/timeline", "/log", "/diff", "/checks", "/council"];
const HOSTILE = `<img src=x onerror="document.title='lost'"></script><b id=lost>`;

describe.skipIf(browserPeer.absent)(`the board's page ${browserPeer.note}`, () => {
  let browser: Browser;
  let stage: Stage;
  let board: Awaited<ReturnType<typeof startBoard>>;

  beforeAll(async () => {
    [browser, stage] = await Promise.all([launchBrowser(), openStage()]);
    await playStory(stage);
    await stage.conduct();
    board = await startBoard(stage.folder);
  });
  afterAll(() => Promise.all([browser, stage, board].map((each) => each?.[Symbol.asyncDispose]())));

  const visit = (url, options) => openPage(browser, url, options);

  async function go(page, hash) {
    await page.evaluate((to) => {
      const changed = new Promise((resolve) => addEventListener("hashchange", () => setTimeout(resolve)));
      location.hash = to;
      return changed.then(() => new Promise(requestAnimationFrame));
    }, hash);
    await page.locator(".panel").first().waitFor();
  }

  it("answers the morning's questions on its first page", async () => {
    const page = await visit(board.url);
    const text = (name) => panel(page, name).innerText();
    expect(await page.locator("h1").innerText()).toBe("2 things need you, and 1 change is ready to merge.");
    expect(await text("Needs you")).toMatch(
      /free shipping.*conductor unblock 43.*failed.*conductor retry 44/s,
    );
    expect(await page.getByRole("link", { name: "Pull request #142" }).getAttribute("href")).toMatch(
      /pull\/142$/,
    );
    expect(await text("Running")).toMatch(/shop#47.*merge-carts\.ts.*on studio/s);
    expect(await page.locator("[aria-current=step]").innerText()).toBe("build");
    expect(await text("Held")).toMatch(/lane.*shop#48.*held by the run of shop#47/s);
    expect(await text("Models")).toMatch(/kite\/reasoner\s+cooling\s+Until .*, in \d+ min \(rate-limit\)/);
    expect(await text("Spend")).toContain("$8.21 of $25.00 in the last 24 hours");
  });

  it("leads through a run's timeline, log, diff, checks and votes by keyboard alone", async () => {
    const page = await visit(board.url);
    const focused = () => page.evaluate(() => document.activeElement.textContent);
    const choose = (label) => press(page, label);
    await choose("Skip to content");
    await choose("shop#41");
    await shows(panel(page, "What was asked"), "A 15% discount");
    expect(await page.evaluate(() => document.activeElement.tagName)).toBe("MAIN");
    await shows(panel(page, "What changed"), "test/cart.test.ts");
    await shows(panel(page, "Checks"), "npm test");
    await shows(panel(page, "Findings that stand"), "No finding stands");
    await shows(panel(page, "Cost"), "$2.01");
    const { stdout } = await runBin("conductor", ["show", "41"], { cwd: stage.folder });
    const proof = await panel(page, "Proof").locator("p").allInnerTexts();
    expect(stdout).toContain(`Proof\n${proof.map((line) => `  ${line}`).join("\n")}\n\n`);

    await choose("Timeline");
    await shows(page, "Attempt 2, after the review step sent it back");
    await shows(page, "Failover from kite/reasoner: rate-limit");
    expect(await page.locator(".waterfall .mark").count()).toBe(1);
    await choose("build");
    await shows(page, "builder on @fast");

    await (await page.waitForResponse(/api\/runs/)).finished();
    expect(await focused(), "an update leaves the focus where it was").toMatch(/^build/);
    expect(await page.getByText("builder on @fast").isVisible()).toBe(true);

    for (const [tab, text] of [
      ["Log", "edit src/cart.ts"],
      ["Diff", "return sum - rebate;"],
      ["Checks", "npm test"],
      ["Council", "Two 60% coupons"],
    ]) {
      await choose(tab);
      await shows(page, text);
    }
    expect(await page.locator("h3").allInnerTexts()).toEqual([
      "No finding stands against the change",
      "1 finding that did not stand",
      "1 finding stood against that commit",
    ]);
    await shows(page, "A tie: as many agree as dispute.");
  });

  it.each([
    ["light", 360, "rgb(245, 245, 248)"],
    ["dark", 1280, "rgb(14, 16, 24)"],
  ])("passes axe's checks in %s, and fits %i pixels", async (colorScheme, width, background) => {
    const page = await visit(board.url, { colorScheme, viewport: { width, height: 800 } });
    await page.evaluate(axe.source);
    expect(await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor)).toBe(
      background,
    );
    for (const hash of ["#/", "#/runs", "#/spend", ...TABS.map((tab) => RUN + tab)]) {
      await go(page, hash);
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
      expect(violations.map(({ id, nodes }) => `${hash} ${id} ${nodes[0].html}`)).toEqual([]);
      expect(await overflow(page), hash).toBe(0);
    }
  });

  it("finds a run by its issue or state, and says when there is none", async () => {
    const page = await visit(`${board.url}#/runs`);
    await page.getByLabel("Issue").fill("shop#44");
    await expect
      .poll(() => page.locator(".title").allInnerTexts(), { timeout: 60_000 })
      .toEqual(["shop#44 Export orders as CSV"]);
    await page.getByLabel("State").selectOption("done");
    await shows(page, "No run matches.");
    await page.goto(`${board.url}#/runs/shop-9`);
    await shows(page.getByRole("alert"), 'No run is called "shop-9".');
  });

  it("comes back to the same filter and row, and reaches each day and issue of the spend", async () => {
    const page = await visit(`${board.url}#/runs`, { viewport: { width: 360, height: 640 } });
    await page.getByLabel("State").selectOption("merged");
    await expect.poll(() => page.locator(".title").count(), { timeout: 60_000 }).toBe(15);
    const row = page.getByRole("link", { name: "shop#25" });
    await row.focus();
    const top = await page.evaluate(() => scrollY);
    expect(top).toBeGreaterThan(300);
    await page.keyboard.press("Enter");
    await shows(page, "What was asked");
    await page.goBack();
    await row.waitFor();
    expect(await page.getByLabel("State").inputValue()).toBe("merged");
    expect(await page.evaluate(() => [scrollY, document.activeElement.textContent])).toEqual([
      top,
      "shop#25 Page the order history",
    ]);

    await go(page, "#/spend");
    await press(page, "30 days");
    await shows(page, "spent in 30 days");
    await press(page, "Each day’s amount");
    expect(await page.locator(".each-day li:visible").count()).toBe(30);
    await press(page, "Cheaper");
    await shows(page, "13 to 19 of 19 issues");
    await shows(panel(page, "By issue"), "Charge tax on shipping");
  });

  it("starts empty, then follows a real night in which every text is hostile", async () => {
    const finding = { file: "a.html", line: 1, severity: "minor", title: HOSTILE };
    await using night = await createNight({
      issues: { 1: { title: `${HOSTILE}\u202e${"w".repeat(150)}`, body: HOSTILE } },
      agent: 'cat "$SHARED/text" | tee a.html',
      repo: { chain: "build-test-review", checks: [`true # ${HOSTILE}`] },
      reply: ({ prompt, model }) =>
        councilReply(prompt, { summary: HOSTILE, findings: /alpha|beta/.test(model) ? [finding] : [] }),
    });
    writeFiles(night.shared, { text: `${HOSTILE}\n` });
    await using early = await startBoard(night.folder);
    const page = await visit(early.url, { viewport: { width: 360, height: 800 } });
    await shows(page, "Nothing has run yet.");
    await shows(page, "No conductor is running");
    await go(page, "#/runs");
    await shows(page, "No run yet.");
    await go(page, "#/spend");
    await shows(page, "No model call has been paid for.");
    await go(page, "#/");

    const [run] = (await night.json("run", "--once")).runs;
    await shows(panel(page, "Ready to merge"), `${HOSTILE}www`);
    expect(await overflow(page)).toBe(0);
    for (const hash of ["#/runs", "#/spend", ...TABS.map((tab) => `#/runs/${run.id}${tab}`)]) {
      await go(page, hash);
      await page.locator(".panel", { hasText: HOSTILE }).first().waitFor();
      expect(await page.locator("img, #lost").count()).toBe(0);
      expect(await overflow(page), hash).toBe(0);
    }
    await shows(page, "1 finding stands against the change");
    await shows(page.getByRole("list", { name: "Votes" }), "I traced it in the code shown.");
    expect(await page.title()).toBe("Nightloom");
  });

  it("stops showing a run as working once its conductor is killed, and recovers", async () => {
    const config = { board: { port: await freePort() } };
    await using night = await createNight({ agent: "echo thinking hard; sleep 600", config });
    await using daemon = await startBoard(night.folder, ["run"], night.env);
    const page = await visit(daemon.url);
    await shows(panel(page, "Running"), "thinking hard");

    await daemon.stop("SIGKILL");
    await shows(page.getByRole("alert"), "does not answer");
    expect(await panel(page, "Last seen running").locator(".badge").innerText()).toBe("unknown");
    expect(await page.locator(".busy").count()).toBe(0);
    await page.clock.setSystemTime(Date.now() + 5 * 60_000);
    await shows(page, /Queue last read [56] min ago/);

    await using _again = await startBoard(night.folder, ["board"]);
    await shows(panel(page, "Held"), "interrupted");
    await shows(panel(page, "Running"), "No agent is at work.");
    await panel(page, "Held").getByRole("link", { name: "Task 1" }).click();
    await page.getByRole("link", { name: "Timeline" }).click();
    await shows(panel(page, "Steps"), "interrupted");
    expect(await page.locator(".busy, [role=alert]").count()).toBe(0);
  });
});
