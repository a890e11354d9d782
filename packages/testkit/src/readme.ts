import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./peers.ts";
import { scratchFolder, scrubbedEnv } from "./scratch.ts";

/** The examples in a README that have `// →` comments. `promised` is what those say that it prints. */
export function readExamples(readme: string): { code: string; promised: string[] }[] {
  const examples = [...readFileSync(readme, "utf8").matchAll(/^```(?:js|ts)\n(.*?)^```/gms)]
    .map(([, code = ""]) => ({ code, promised: code.match(/(?<=\/\/ → ).*/g) ?? [] }))
    .filter(({ promised }) => promised.length > 0);
  if (examples.length === 0) throw new Error(`${readme} has no example with a "// →" comment.`);
  return examples;
}

/** Runs the examples in a package's README, on its sources, in an empty folder. */
export function runReadmeExample(name: string): { printed: string[]; promised: string[] } {
  const examples = readExamples(join(ROOT, "packages", name, "README.md"));
  const flags = ["--conditions=@nightloom/source", "--input-type=module-typescript"];
  const printed = examples.flatMap(({ code: input }) => {
    const cwd = scratchFolder();
    symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
    const output = execFileSync(process.execPath, flags, {
      cwd,
      env: scrubbedEnv(cwd),
      input,
      encoding: "utf8",
    });
    return output.trimEnd().split("\n");
  });
  return { printed, promised: examples.flatMap(({ promised }) => promised) };
}
