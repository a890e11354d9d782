// `pnpm screenshot`: takes docs/board.png.
import { rmSync } from "node:fs";
import { launchBrowser } from "./browser.ts";
import { openStage, startBoard } from "./stage.ts";
import { playStory } from "./story.ts";

await using stage = await openStage();
await playStory(stage);
await stage.conduct();
await using board = await startBoard(stage.folder, ["board", "--act", "--port", "0"]);
await using browser = await launchBrowser();

async function shoot(width: number, hash: string, ready: string): Promise<string> {
  const page = await browser.newPage({
    viewport: { width, height: 960 },
    colorScheme: "dark",
  });
  await page.goto(board.url);
  await page.getByRole("heading", { level: 1 }).waitFor();
  await page.evaluate(`location.hash = "${hash}"`);
  await page.getByText(ready).first().waitFor();
  const picture = await page.screenshot({ animations: "disabled" });
  return `<img width="${width}" src="data:image/png;base64,${picture.toString("base64")}">`;
}

// The first page on a desk, beside a run on a phone.
const pictures = [
  await shoot(1040, "#/", "Needs you"),
  await shoot(390, "#/runs/shop-41-a1b2c3", "test/cart.test.ts"),
];
const sheet = await browser.newPage({ viewport: { width: 1436, height: 960 } });
await sheet.setContent(`<body style="display:flex;gap:6px;margin:0;background:#3a3f58">${pictures.join("")}`);
await sheet.screenshot({ path: "docs/board.png" });
rmSync(stage.folder, { recursive: true });
