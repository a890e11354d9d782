import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./peers.ts";
import { scratchFolder, scrubbedEnv } from "./scratch.ts";

/** The first example in a README. `promised` is what its `// →` comments say that it prints. */
export function readExample(readme: string): { code: string; promised: string[] } {
  const code = /^```(?:js|ts)\n(.*?)^```/ms.exec(readFileSync(readme, "utf8"))?.[1] ?? "";
  const promised = [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line as string);
  if (promised.length === 0) throw new Error(`${readme} has no example with a "// →" comment.`);
  return { code, promised };
}

/** Runs the first example in a package's README, on its sources. */
export function runReadmeExample(name: string): { printed: string[]; promised: string[] } {
  const cwd = join(ROOT, "packages", name);
  const { code: input, promised } = readExample(join(cwd, "README.md"));
  const flags = ["--conditions=@nightloom/source", "--input-type=module-typescript"];
  const env = scrubbedEnv(scratchFolder());
  const output = execFileSync(process.execPath, flags, { cwd, env, input, encoding: "utf8" });
  return { printed: output.trimEnd().split("\n"), promised };
}
