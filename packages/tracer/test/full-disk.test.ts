import { join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { readTraceFile } from "../src/index.ts";
import { scratchFile } from "./scratch-tracer.ts";

it("goes on when its files can grow no more, and accounts for every record", async () => {
  const file = scratchFile();
  const script = `
    import { createTracer } from ${JSON.stringify(join(import.meta.dirname, "../src/index.ts"))};
    const tracer = createTracer({ file: process.argv[1], jsonl: process.argv[1] + ".jsonl", onProblem: console.log });
    for (let count = 0; count < 500; count++) tracer.event("tick", { text: "x ".repeat(500) });
    await tracer.close();`;
  // A limit on the size of a file fails a write as a full disk does.
  const limited = [
    "-c",
    'ulimit -f 256; exec "$@"',
    "sh",
    process.execPath,
    "--input-type=module",
    "-e",
    script,
    file,
  ];
  const { stdout } = await execa("sh", limited);

  expect(stdout).toMatch(/trace\.db: .*records wait in memory/);
  expect(stdout).toMatch(/trace\.db\.jsonl: .*cut short/);
  const lost = Number(/(\d+) records could not be written/.exec(stdout)[1]);
  const degradations = stdout.match(/jsonl: /g).length;
  const kept = (await readTraceFile(file).records()).length;
  expect(kept).toBeGreaterThan(0);
  expect(kept + lost).toBe(500 + degradations);
});
