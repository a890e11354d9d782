import { cpSync } from "node:fs";
import { join } from "node:path";
import { peer, scratchFolder } from "@nightloom/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";

const analyze = peer("systemd-analyze");

test.skipIf(analyze.absent)(`systemd accepts the unit without a remark ${analyze.note}`, async () => {
  const folder = scratchFolder();
  cpSync(join(import.meta.dirname, "../systemd"), folder, { recursive: true });
  const unit = join(folder, "nightloom@srv-my\\x20shop.service");
  const env = { HOME: folder, XDG_RUNTIME_DIR: folder };
  const { all } = await execa(analyze.path, ["--user", "verify", unit], { env, extendEnv: false, all: true });
  expect(all).toBe("");
});
