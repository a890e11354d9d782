import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./peers.ts";
import { scratchFolder, scrubbedEnv } from "./scratch.ts";

/** Runs the first example in a package's README. `promised` is what its `// →` comments say that it prints. */
export function runReadmeExample(name: string): { printed: string[]; promised: string[] } {
  const cwd = join(ROOT, "packages", name);
  const input = /^```(?:js|ts)\n(.*?)^```/ms.exec(readFileSync(join(cwd, "README.md"), "utf8"))?.[1] ?? "";
  const promised = [...input.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line as string);
  if (promised.length === 0) throw new Error(`The README of ${name} has no example with a "// →" comment.`);
  const flags = ["--conditions=@nightloom/source", "--input-type=module-typescript"];
  const env = scrubbedEnv(scratchFolder());
  const output = execFileSync(process.execPath, flags, { cwd, env, input, encoding: "utf8" });
  return { printed: output.trimEnd().split("\n"), promised };
}
