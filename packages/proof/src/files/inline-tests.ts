// Tests that live inside source files: Rust's test modules, Vitest's in-source tests, and doctests.

/** By file name, where the tests of a source file begin. */
const STARTS: [file: RegExp, start: RegExp][] = [
  [/\.rs$/, /^(#\[cfg\((all\()?test\b.*\n(#\[.*\n){0,9}(pub )?mod \w+ \{|[ \t]*#\[(\w+::)?(rs)?test\b)/m],
  [/\.[cm]?[jt]sx?$/, /^.{0,20}import\.meta\.vitest/m],
  [/\.zig$/, /^[ \t]*test ["{\w]/m],
  [/\.d$/, /^[ \t]*(@\w+ )?unittest\b/m],
  [/\.erl$/, /^-ifdef\(TEST\)/m],
];

/** A source file, cut where its first test begins. `separable` when nothing but one block of tests follows. */
export type Parts = { code: string; tests: string; separable: boolean };

export function splitInlineTests(path: string, text: string): Parts {
  const start = STARTS.find(([file]) => file.test(path))?.[1];
  const at = start ? text.replaceAll("\r\n", " \n").search(start) : -1;
  if (at < 0) return { code: text, tests: "", separable: true };
  const tests = text.slice(at);
  const outermost = tests
    .split("\n")
    .map((line) => line.trimEnd())
    .filter((line) => /^\S/.test(line) && !/^(#\[|\/\/)/.test(line));
  const [opening = "", closing] = outermost;
  const opensTests = /^((pub )?mod \w+|if \(import\.meta\.vitest\)) \{$/.test(opening);
  const separable = opensTests && outermost.length === 2 && closing === "}" && /^(#\[cfg|if)/.test(tests);
  return { code: text.slice(0, at), tests, separable };
}

/** The doctests of a file, each without its indentation. */
export function doctestsOf(path: string, text: string): string[] {
  const lines = text.split("\n").map((line) => line.trim());
  if (path.endsWith(".rs")) {
    const comments = lines.filter((line) => /^\/\/[/!]/.test(line)).map((line) => line.slice(3).trim());
    return comments
      .join("\n")
      .split("```")
      .filter((_, index) => index % 2 === 1)
      .map((example) => example.trim());
  }
  const prompt = path.endsWith(".py") ? ">>> " : path.endsWith(".ex") ? "iex> " : undefined;
  if (!prompt) return [];
  return `\n${lines.join("\n")}`
    .split(`\n${prompt}`)
    .slice(1)
    .map((rest) => prompt + (rest.split(/\n\n|"""|'''/, 1)[0] ?? "").trim());
}
