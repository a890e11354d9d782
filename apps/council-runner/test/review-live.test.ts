import { join } from "node:path";
import {
  commitFiles,
  councilReply,
  createRepository,
  ROOT,
  scratchFolder,
  scrubbedEnv,
  writeFiles,
} from "@nightloom/testkit";
import { execa } from "execa";
import { expect, it } from "vitest";
import { PLANTED } from "../../../bench/review-live/planted.ts";
import { setUp } from "./set-up.ts";

it("has each planted fault on a line that exists", () => {
  for (const { before, after, faults } of PLANTED) {
    for (const [file, line] of faults.flatMap(({ places }) => places).map((place) => place.split(":"))) {
      expect({ ...before, ...after }[file].split("\n")[line - 1]).toMatch(/\w/);
    }
  }
});

it("prints the recall, precision and cost of a council on one's own changes", async () => {
  const findings = [{ file: "a.js", line: 2, title: "It throws" }, { title: "No test covers this" }];
  const { folder } = await setUp({ reply: ({ prompt }) => councilReply(prompt, { findings }) });
  const repo = createRepository(scratchFolder(), { "a.js": "a();\n" });
  const head = commitFiles(repo, { "a.js": "a();\nb();\n", "b.js": "b();\n", "c.js": "c();\n" });
  const faults = ["a.js:2", "b.js:1", "c.js:1"].map((place) => ({ places: [place] }));
  writeFiles(folder, {
    "cases.json": JSON.stringify([{ repo, base: "main~", head, task: "Call b", faults }]),
  });
  const env = scrubbedEnv(scratchFolder(), {
    NIGHTLOOM_BENCH_CASES: join(folder, "cases.json"),
    NIGHTLOOM_BENCH_CONFIG: join(folder, "nightloom.yaml"),
  });
  const { stdout } = await execa(process.execPath, [join(ROOT, "bench/review-live.bench.ts")], {
    env,
    extendEnv: false,
  });
  expect(stdout).toMatch(/recall: 33% \(1 of 3\)\n.*precision: 50% \(1 of 2\)\n.*cost: \$0\.0\d*[1-9]/);
});
