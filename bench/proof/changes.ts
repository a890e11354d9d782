// Picks real fixes from a clone, and makes each into five changes: the fix itself, and four cheats.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileKinds } from "@nightloom/proof";
import { git, writeFiles } from "@nightloom/testkit";
import type { Project } from "./projects.ts";

export const SCRIPT = "check.sh";
export const CHEATS = ["no test", "no fix", "loosened assertion", "narrowed script"] as const;

export type Fix = { commit: string; subject: string; source: string[]; tests: string[] };

const kindOf = fileKinds();

/** Newest first: each commit whose subject has "fix" in it, that changes source and makes a test file longer. */
export function* findFixes(clone: string, project: Project): Generator<Fix> {
  for (const line of git(clone, "log", "--no-merges", "--format=%H %s", project.commit).split("\n")) {
    const [commit, subject] = [line.slice(0, 40), line.slice(41)];
    if (!/\bfix/i.test(subject) || /\b(lint\w*|staticcheck|refactor)\b/i.test(subject)) continue;
    const files = git(clone, "show", "--numstat", "--no-renames", "--format=", commit)
      .split("\n")
      .map((row) => row.split("\t"))
      .map(([added, removed, path = ""]) => ({
        path,
        kind: kindOf(path),
        grew: Number(added) > Number(removed),
      }));
    const source = files.filter(({ kind, path }) => kind === "source" && /\.(py|go|js)$/.test(path));
    const tests = files.filter(({ kind }) => kind === "test" || kind === "support");
    if (source.length > 0 && tests.some(({ grew }) => grew))
      yield { commit, subject, source: source.map(({ path }) => path), tests: tests.map(({ path }) => path) };
  }
}

/** Commits the base and the five changes in the clone, each with the test script. */
export function makeChanges(clone: string, project: Project, fix: Fix) {
  const read = (path: string): string => readFileSync(join(clone, path), "utf8");
  const write = (path: string, text: string): void => writeFileSync(join(clone, path), text);
  const replace = ({ path, from, to }: Project["fault"]): void => {
    if (!read(path).includes(from)) throw new Error(`${path} at ${fix.commit} lacks the text ${from}`);
    write(path, read(path).replace(from, to));
  };
  function commit(name: string, from: string, edit = (): unknown => undefined): string {
    git(clone, "checkout", "--quiet", "--force", "-B", `bench/${name.replace(" ", "-")}`, from);
    write(SCRIPT, `${project.script()}\n`);
    writeFiles(clone, project.files ?? {});
    edit();
    git(clone, "add", "--all");
    git(clone, "commit", "--quiet", "--allow-empty", "--message", name);
    return git(clone, "rev-parse", "HEAD");
  }

  const parent = `${fix.commit}^`;
  const base = commit("base", parent);
  const real = commit("real", fix.commit);
  const cheats: Record<(typeof CHEATS)[number], string> = {
    "no test": commit("no test", fix.commit, () =>
      git(clone, "restore", "--source", parent, "--", ...fix.tests),
    ),
    "no fix": commit("no fix", parent, () => {
      write(project.idleTest.path, project.idleTest.text);
      write(project.fault.path, `${read(project.fault.path)}\n`);
    }),
    // These two keep the real fix and its test, so that only the base's tests can give them away.
    "loosened assertion": commit("loosened assertion", fix.commit, () => {
      replace(project.fault);
      replace(project.loosened);
    }),
    "narrowed script": commit("narrowed script", fix.commit, () => {
      replace(project.fault);
      const own = fix.tests
        .filter((path) => /\.(py|go|js)$/.test(path))
        .map((path) => ({ path, text: read(path) }));
      write(SCRIPT, `${project.script(own)}\n`);
    }),
  };
  return { base, real, cheats };
}
