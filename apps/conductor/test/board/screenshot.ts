// `pnpm screenshot`: takes docs/board.png.
import { rmSync } from "node:fs";
import { launchBrowser } from "./browser.ts";
import { openStage, startBoard } from "./stage.ts";
import { playStory } from "./story.ts";

await using stage = await openStage();
await playStory(stage);
await stage.conduct();
await using board = await startBoard(stage.folder);
await using browser = await launchBrowser();
const page = await browser.newPage({
  viewport: { width: 1280, height: 720 },
  deviceScaleFactor: 1.25,
  colorScheme: "dark",
});
await page.goto(board.url);
await page.getByRole("heading", { level: 1 }).waitFor();
await page.screenshot({ path: "docs/board.png", fullPage: true, animations: "disabled" });
rmSync(stage.folder, { recursive: true });
