// Every action in Chromium, at a phone's width and by keyboard.
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { councilReply, createNight, git } from "@nightloom/testkit";
import axe from "axe-core";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { browserPeer, launchBrowser } from "./browser.ts";
import { openPage, overflow, panel, press, shows } from "./pages.ts";
import { openStage, startBoard } from "./stage.ts";
import { playStory } from "./story.ts";

const PHONE = { viewport: { width: 360, height: 740 } };
const ACT = ["board", "--act", "--port", "0"];

const AGENT = `cat > $SHARED/brief-$NIGHTLOOM_ISSUE; told() { grep -q "$1" $SHARED/brief-$NIGHTLOOM_ISSUE; }
case $NIGHTLOOM_ISSUE in
  1) if told "Make it green"; then echo green > a.txt; elif told "Use blue"; then echo blue > a.txt;
     else echo "NEEDS ANSWER: Which colour?"; fi;;
  2) echo x > LICENSE;;
  3) if [ -e $SHARED/failed ]; then echo "NO CHANGE NEEDED: It works."; else touch $SHARED/failed; fi;;
esac`;

describe.skipIf(browserPeer.absent)(`acting from the board ${browserPeer.note}`, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  const outcome = (page, text) => shows(panel(page, "Actions").getByRole("status"), text);

  async function write(page, text) {
    const field = page.locator("textarea");
    await field.waitFor();
    while ((await page.locator("textarea:focus").count()) === 0) await page.keyboard.press("Tab");
    await page.keyboard.type(text);
  }

  it("clears a real morning, across a restart", { timeout: 300_000 }, async () => {
    await using night = await createNight({
      issues: { 1: {}, 2: {}, 3: {} },
      agent: AGENT,
      reply: ({ prompt }) => councilReply(prompt),
      repo: { protected: ["LICENSE"] },
      // No poll comes in this test, so each action must start its own pass.
      config: { board: { port: 0 }, limits: { attempts: 1, workers: 3, pollSeconds: 3600 } },
    });
    git(night.repo, "switch", "--detach");
    await night.conductor("run", "--drain");

    const alone = await startBoard(night.folder, ACT);
    const early = await openPage(browser, alone.url, PHONE);
    await press(early, "shop#1");
    await shows(early, "Which colour?");
    await write(early, "Use blue");
    await press(early, "Send the answer");
    await outcome(early, "will go on");
    expect(await press(early, "Next: shop#2")).toBe(1);
    await shows(panel(early, "What changed"), "LICENSE");
    await press(early, "Allow");
    await press(early, "Allow [0-9a-f]{8}");
    await outcome(early, "will go on");
    await press(early, "Next: shop#3");
    await press(early, "Retry");
    await outcome(early, "The retry waits for a conductor. None is running.");
    await alone.stop("SIGKILL");

    await using daemon = await startBoard(night.folder, ["run"], night.env);
    const link = String((await night.conductor("board", "--act", "--link")).stdout);
    const page = await openPage(browser, link, PHONE);
    await shows(page, "Nothing needs you, and 2 changes are ready to merge.");
    await shows(panel(page, "Finished"), "shop#3");
    await press(page, "shop#1");
    await press(page, "Ask for a change");
    await write(page, "Make it green");
    await press(page, "Send the request");
    await shows(page.getByRole("alert"), "The commit has moved");
    await outcome(page, "The request goes to the agent.");

    await press(page, "Merge");
    await press(page, "Merge [0-9a-f]{8} into main");
    await outcome(page, "so nothing was done");
    await press(page, "I have looked again");
    await press(page, "Merge [0-9a-f]{8} into main");
    await outcome(page, /Merged \w{8} into main/);
    expect(git(night.repo, "show", "main:a.txt")).toBe("green");
    expect(await overflow(page)).toBe(0);

    const token = new URL(link).hash.slice("#act=".length);
    expect(page.url()).not.toContain(token);
    expect((await daemon.stop("SIGTERM")).stderr).not.toContain(token);
    const holders = readdirSync(night.stateDir).filter((name) => {
      const file = join(night.stateDir, name);
      return statSync(file).isFile() && readFileSync(file).includes(token);
    });
    expect(holders).toEqual(["board-act-token"]);
    expect(statSync(join(night.stateDir, "board-act-token")).mode & 0o777).toBe(0o600);
  });

  it("marks, cancels and pauses, acts once, and not at all from a shared link", async () => {
    await using stage = await openStage();
    await playStory(stage);
    await using board = await startBoard(stage.folder, ACT);
    const runOf = (issue) => stage.store.runs.get(`shop-${issue}-a1b2c3`);
    const open = (page, issue, tab = "") =>
      page.evaluate(`location.hash = "#/runs/shop-${issue}-a1b2c3${tab}"`);

    const shared = await openPage(browser, `${board.url.split("#")[0]}#/runs/shop-43-a1b2c3`, PHONE);
    await shows(shared, "This link is read-only.");
    expect(await shared.locator("main button, textarea").count()).toBe(0);

    const [page, second] = [
      await openPage(browser, board.url, PHONE),
      await openPage(browser, board.url, PHONE),
    ];
    await press(page, "Pause");
    await shows(page, "All work is paused.");
    expect(await stage.store.controls.get("paused")).toMatchObject({ all: true });
    await press(page, "Resume");
    await shows(page, "Resumed all work.");
    expect(await stage.store.controls.get("paused")).toMatchObject({ all: false });

    await open(page, 41, "/council");
    await press(page, "It is wrong");
    await shows(page, "a person marked it wrong");
    await press(page, "It is right");
    await shows(page, "a person marked it right");
    expect(await stage.store.ledger.marks(["77b2d410", "3fa9c01e"])).toEqual(
      new Map([
        ["77b2d410", false],
        ["3fa9c01e", true],
      ]),
    );

    // The second tab is held back from learning of the first one's merge.
    await open(second, 41);
    await press(second, "Merge");
    await second.route(/api\/runs/, () => {});
    await page.getByRole("button", { name: "Merge", exact: true }).dblclick();
    expect((await runOf(41)).actions).toBeUndefined();
    await page.evaluate(axe.source);
    expect((await page.evaluate("axe.run()")).violations.map(({ id }) => id)).toEqual([]);
    await page.getByRole("button", { name: /^Merge \w+ into/ }).dblclick();
    await outcome(page, "The merge waits for a conductor.");
    await press(second, "Merge [0-9a-f]{8} into main");
    await outcome(second, "The merge waits for a conductor.");
    expect((await runOf(41)).actions).toHaveLength(1);

    await open(page, 47);
    await press(page, "Cancel the run");
    await press(page, "Yes, cancel it");
    await outcome(page, "Its work is kept.");
    expect((await runOf(47)).status.kind).toBe("cancelled");

    rmSync(join(stage.stateDir, "board-act-token"));
    await press(page, "Retry");
    await outcome(page, "This link cannot act.");
    expect((await runOf(47)).retry).toBeUndefined();
  });
});
