import { globSync } from "node:fs";
import { peer, ROOT } from "@nightloom/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";

const actionlint = peer("actionlint");

test.skipIf(actionlint.absent)(`the workflows pass actionlint ${actionlint.note}`, async () => {
  const files = globSync(".github/workflows/*.yml", { cwd: ROOT });
  expect(files).not.toEqual([]);
  expect(await execa(actionlint.path, files, { cwd: ROOT, reject: false })).toMatchObject({
    stdout: "",
    exitCode: 0,
  });
});
