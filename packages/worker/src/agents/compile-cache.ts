// The sandbox's empty /tmp makes Node compile pi afresh for every turn. A cache that runs could write would let one
// put code into the next, so it is filled here, outside any run, and runs may only read it.
import { hash } from "node:crypto";
import { constants, existsSync, globSync, statSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { getCompileCacheDir } from "node:module";
import { join } from "node:path";
import { execa } from "execa";
import { canAccess } from "../process/paths.ts";
import type { Adapter } from "./adapter.ts";

/** `fetch` refuses this port without trying it. By then the agent has loaded all that a turn needs. */
const NO_GATEWAY = { url: "http://127.0.0.1:9", token: "none" };

const LONGEST_FILL_MS = 60_000;

const begun = new Set<string>();

/** Beside the conductor's own compiled code, where that can be written, one cache serves every project. */
export function cacheRoot(stateDir: string): string {
  const own = getCompileCacheDir();
  return join(own && canAccess(own, constants.W_OK) ? own : stateDir, "cache");
}

/** The folder for `NODE_COMPILE_CACHE`. Until it is filled, turns go without. `argv` ends in the agent's script. */
export function compileCache(
  root: string,
  adapter: Pick<Adapter, "start">,
  argv: string[],
  warn: (message: string) => void,
): string | undefined {
  // Not its change time, which moves whenever pnpm links the same file elsewhere.
  const { ino, mtimeMs } = statSync(argv.at(-1) ?? "");
  const key = [process.version, ino, mtimeMs, ...argv].join("\n");
  const folder = join(root, hash("sha256", key).slice(0, 16));
  if (existsSync(folder)) return folder;
  if (!begun.has(folder)) {
    begun.add(folder);
    fill(root, folder, adapter, argv).catch(({ message }: Error) => {
      // Another conductor may have been quicker.
      if (!existsSync(folder))
        warn(`The agent starts more slowly, since its cache could not be made: ${message}`);
    });
  }
  return undefined;
}

async function fill(
  root: string,
  folder: string,
  adapter: Pick<Adapter, "start">,
  argv: string[],
): Promise<void> {
  await mkdir(root, { recursive: true });
  // What a conductor left that was killed at this.
  for (const old of globSync("*.new-*", { cwd: root }).map((name) => join(root, name))) {
    const age = Date.now() - (statSync(old, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (age > 10 * LONGEST_FILL_MS) await rm(old, { recursive: true, force: true });
  }
  const draft = await mkdtemp(`${folder}.new-`);
  try {
    const { args, env, files } = adapter.start({
      gateway: NO_GATEWAY,
      model: { selector: "none" },
      ownModel: undefined,
      ownUrl: undefined,
      folder: draft,
      workingCopy: draft,
      session: undefined,
      prompt: "",
      images: [],
      seesImages: false,
      mcp: {},
      variables: [],
    });
    for (const [name, text] of Object.entries(files ?? {})) await writeFile(join(draft, name), text);
    const compiled = join(draft, "compiled");
    // If the agent does not start, the turn itself will say why.
    const { isTerminated } = await execa(process.execPath, [...argv.slice(1), ...args], {
      cwd: draft,
      env: { ...env, NODE_COMPILE_CACHE: compiled, HOME: draft },
      extendEnv: false,
      input: "Hello.",
      stdout: "ignore",
      stderr: "ignore",
      reject: false,
      timeout: LONGEST_FILL_MS,
    });
    // Node writes the cache as it exits.
    if (isTerminated || globSync("*/*", { cwd: compiled }).length === 0) throw new Error("it was cut short");
    await rename(compiled, folder);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
