import { lstatSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Layout } from "../copy/layout.ts";
import { foldersOf } from "../copy/leftovers.ts";
import type { Mount } from "../sandbox/plan-mounts.ts";
import { imageFile } from "./images.ts";
import type { Located } from "./locate.ts";
import { ADAPTERS } from "./registry.ts";
import type { Turn } from "./turn.ts";

type Prepared = {
  argv: string[];
  env: Record<string, string>;
  mounts: Mount[];
  hosts: string[];
  input: string;
};

/** The conversation to pick up, and the files of the images that it holds. */
type Earlier = { session: string | undefined; images?: string[] };

/** Writes the agent's settings afresh, and says how to start it. */
export function prepare(
  turn: Turn,
  found: Extract<Located, { kind: "found" }>,
  layout: Layout,
  earlier: Earlier | undefined,
): Prepared {
  const { agent, model } = turn;
  const { argv, login } = found;
  const gateway = { ...turn.gateway, url: turn.gateway.url.replace(/(\/v1)?\/?$/, "") };
  const folder = layout.agent;
  const mounts: Mount[] = [{ path: folder, access: "write" }];
  const prompt = (earlier && turn.resume) || turn.brief;
  const run = {
    NIGHTLOOM_ISSUE: String(turn.issue),
    NIGHTLOOM_MODEL: model.selector,
    ...(turn.candidate !== undefined && { NIGHTLOOM_CANDIDATE: String(turn.candidate) }),
  };

  mkdirSync(folder, { recursive: true });
  const unseen = new Map(turn.images?.map((image) => [imageFile(image), image]));
  for (const name of earlier?.images ?? []) unseen.delete(name);
  for (const [name, { data }] of unseen) writeFiles(folder, { [name]: data });
  const images = [...unseen].map(([name, image]) => ({ ...image, file: join(folder, name) }));

  if ("command" in agent) {
    const env = {
      ...run,
      OPENAI_BASE_URL: `${gateway.url}/v1`,
      OPENAI_API_KEY: gateway.token,
      ...(images.length > 0 && { NIGHTLOOM_IMAGES: images.map(({ file }) => file).join("\n") }),
    };
    return { argv, env, mounts, hosts: [new URL(gateway.url).host], input: prompt };
  }

  const adapter = ADAPTERS[agent.use];
  const start = adapter.start({
    gateway: login ? undefined : gateway,
    model,
    ownModel: agent.model,
    ownUrl: login?.url,
    folder,
    workingCopy: layout.work,
    session: earlier?.session,
    prompt,
    images,
    seesImages: Boolean(turn.images?.length),
  });
  writeFiles(folder, start.files);
  writeFiles(layout.home, adapter.homeFiles);

  if (login?.file && adapter.login) {
    // Linked and writable, not copied: a renewed token replaces the old one, which the user would lose.
    const link = join(folder, adapter.login.file);
    rmSync(link, { recursive: true, force: true });
    symlinkSync(login.file, link);
    mounts.push({ path: login.file, access: "write" });
  }
  const address = URL.parse(login ? (login.url ?? "") : gateway.url);
  return {
    argv: [...argv, ...start.args],
    env: { ...run, ...login?.tokens, ...start.env },
    mounts,
    hosts: address ? [address.host] : (adapter.login?.hosts ?? []),
    input: start.input ?? prompt,
  };
}

/** Writes into a folder where commands may have left links, and never through one. */
function writeFiles(root: string, files: Record<string, string | Uint8Array> = {}): void {
  for (const [path, text] of Object.entries(files)) {
    if (foldersOf(path).some((folder) => isInTheWay(resolve(root, folder)))) continue;
    const file = join(root, path);
    mkdirSync(dirname(file), { recursive: true });
    rmSync(file, { recursive: true, force: true });
    writeFileSync(file, text, { flag: "wx" });
  }
}

function isInTheWay(folder: string): boolean {
  return lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false;
}
