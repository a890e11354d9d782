// Tools record the path at which they ran, as a virtual environment does in each of its scripts. Where the
// sandbox cannot show a copy at that path, the copy's own is written in its place.
import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import * as fs from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fields } from "@nightloom/git";
import { execa } from "execa";
import { isWithin } from "../process/paths.ts";

/** The text files and links that name a working copy's folder, by their paths below it. */
export type Mentions = { files: string[]; links: string[] };

type Survey = { kind: "movable"; mentions: Mentions } | { kind: "fixed"; path: string };

/** What may keep the old path: Python mends it on import, and a cache only misses. */
const HARMLESS = /\.pyc$|^home\/(\.cache|Library\/Caches|\.npm)\/|[/.]pnpm[/-]store\//;
/** Poetry and Pipenv find an environment here by a hash of the project's path. */
const NAMED_BY_HASH = /^home\/.*\/virtualenvs\/[^/]+\/pyvenv\.cfg$/;

/** Finds what holds the path `folder`, and whether all of that can be written again. */
export async function surveyMentions(folder: string, signal: AbortSignal | undefined): Promise<Survey> {
  // The part above may be quoted or escaped in any way. This part is unique, and has only plain characters.
  const name = join(basename(dirname(folder)), basename(folder));
  const list = async (program: string, args: string[]): Promise<string[]> => {
    const options = { cwd: folder, reject: false, ...(signal && { cancelSignal: signal }) } as const;
    const result = await execa(program, args, { ...options, env: { LC_ALL: "C" } });
    // grep exits with 1 when it finds nothing.
    if (result.failed && (result.exitCode !== 1 || result.stderr)) throw result;
    return fields(result.stdout);
  };
  const [holders, links, environments] = await Promise.all([
    list("grep", ["-rlF", "--null", "--devices=skip", "-e", name, "work", "home"]),
    list("find", ["work", "home", "-type", "l", "-lname", `*${name}*`, "-print0"]),
    list("find", ["home", "-name", "pyvenv.cfg", "-print0"]),
  ]);
  const hashed = environments.find((path) => NAMED_BY_HASH.test(path));
  if (hashed) return { kind: "fixed", path: dirname(hashed) };

  const files: string[] = [];
  for (const path of holders) {
    const bytes = await fs.readFile(join(folder, path));
    if (isUtf8(bytes) && !bytes.includes(0)) files.push(path);
    else if (!HARMLESS.test(path)) return { kind: "fixed", path };
  }
  for (const path of files.filter((file) => file.endsWith(".py"))) await removeCompiled(join(folder, path));
  return { kind: "movable", mentions: { files, links } };
}

/** Python would trust these over a rewritten source of the same size and time. */
async function removeCompiled(source: string): Promise<void> {
  const cache = join(dirname(source), "__pycache__");
  const names = existsSync(cache) ? await fs.readdir(cache) : [];
  const stem = `${basename(source, ".py")}.`;
  for (const name of names.filter((each) => each.startsWith(stem))) await fs.rm(join(cache, name));
}

/** Makes the files in `to`, which were set up in `from`, name `to`. They keep their times, which builds go by. */
export async function relocate({ files, links }: Mentions, from: string, to: string): Promise<void> {
  let shared = dirname(from);
  while (!isWithin(to, shared)) shared = dirname(shared);
  const rewrite = (text: string): string =>
    text.replaceAll(from.slice(shared.length), () => to.slice(shared.length));

  for (const file of files.map((path) => join(to, path))) {
    const { mode, atimeMs, mtimeMs } = await fs.stat(file);
    await fs.chmod(file, mode | 0o200);
    await fs.writeFile(file, rewrite(await fs.readFile(file, "utf8")));
    await fs.chmod(file, mode);
    await fs.utimes(file, atimeMs / 1000, mtimeMs / 1000);
  }
  for (const link of links.map((path) => join(to, path))) {
    const target = rewrite(await fs.readlink(link));
    await fs.rm(link);
    await fs.symlink(target, link);
  }
}
