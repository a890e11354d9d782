import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@nightloom/testkit";
import { execa } from "execa";
import { expect, it } from "vitest";

it("prints what the README's example says that it prints, and ends by itself", async () => {
  const readme = readFileSync(join(import.meta.dirname, "../README.md"), "utf8");
  const [, example] = /```js\n(.*?)```/s.exec(readme);
  const script = example.replace("@nightloom/tracer", join(import.meta.dirname, "../src/index.ts"));
  const { stdout, stderr } = await execa(process.execPath, ["--input-type=module", "-e", script], {
    cwd: scratchFolder(),
  });
  expect(stdout.split("\n")).toEqual([...example.matchAll(/\/\/ → (.*)/g)].map(([, printed]) => printed));
  expect(stderr).toBe("");
});
