import { lstatSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Layout } from "../copy/layout.ts";
import { foldersOf } from "../copy/leftovers.ts";
import type { Mount } from "../sandbox/plan-mounts.ts";
import type { Needs } from "../sandbox/sandbox.ts";
import { acpClient } from "./acp/adapter.ts";
import type { Invocation, Start } from "./adapter.ts";
import { adapterOf } from "./describe.ts";
import { imageFile } from "./images.ts";
import type { Located } from "./locate.ts";
import { mcpJson, mcpNeeds } from "./mcp.ts";
import type { Turn, TurnImage } from "./turn.ts";
import { WATCH_FILES, watchServers } from "./watch-servers.ts";

type AgentCommand = Required<Pick<Needs, "mounts" | "hosts" | "commands">> & {
  argv: string[];
  env: Record<string, string>;
  input: string;
};

/** The conversation to pick up, and the files of the images that it holds. */
type Earlier = { session: string | undefined; images?: string[] };

/** The sandbox sets these itself. */
const PROXY_VARIABLES = ["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy", "NODE_USE_ENV_PROXY"];

/** Writes the agent's settings afresh, and says how to start it. `shared` is what every command gets. */
export function prepare(
  turn: Turn,
  { argv, login }: Extract<Located, { kind: "found" }>,
  { layout, workingCopy, shared }: { layout: Layout; workingCopy: string; shared: Record<string, string> },
  earlier: Earlier | undefined,
): AgentCommand {
  const { agent, model } = turn;
  const { mcp = {} } = agent;
  const adapter = adapterOf(agent);
  const folder = layout.agent;
  const gateway = { ...turn.gateway, url: turn.gateway.url.replace(/(\/v1)?\/?$/, "") };
  mkdirSync(folder, { recursive: true });
  const start: Start = {
    gateway: login ? undefined : gateway,
    model,
    ownModel: "use" in agent ? agent.model : undefined,
    ownUrl: login?.url,
    folder,
    workingCopy,
    session: earlier?.session,
    prompt: (earlier && turn.resume) || turn.brief,
    images: writeImages(folder, turn.images ?? [], earlier?.images ?? []),
    seesImages: Boolean(turn.images?.length),
    mcp: adapter ? watchServers(mcp, folder) : mcp,
    variables: [...new Set([...Object.keys(shared), ...PROXY_VARIABLES])],
  };
  const invocation = adapter ? adapter.start(start) : startCommand(start);
  writeFiles(folder, { ...WATCH_FILES, ...invocation.files });
  writeFiles(layout.home, adapter?.homeFiles);

  const mounts: Mount[] = [{ path: folder, access: "write" }];
  if (login?.file && adapter?.login) {
    // Linked and writable, not copied: a renewed token replaces the old one, which the user would lose.
    const link = join(folder, adapter.login.file);
    rmSync(link, { recursive: true, force: true });
    symlinkSync(login.file, link);
    mounts.push({ path: login.file, access: "write" });
  }
  const address = URL.parse(login ? (login.url ?? "") : gateway.url);
  const servers = mcpNeeds(mcp);
  const prepared = {
    argv: [...argv, ...invocation.args],
    env: {
      NIGHTLOOM_ISSUE: String(turn.issue),
      NIGHTLOOM_MODEL: model.selector,
      ...(turn.candidate !== undefined && { NIGHTLOOM_CANDIDATE: String(turn.candidate) }),
      ...login?.tokens,
      ...invocation.env,
    },
    mounts,
    hosts: [...(address ? [address.host] : (adapter?.login?.hosts ?? [])), ...servers.hosts],
    commands: servers.commands,
    input: invocation.input ?? start.prompt,
  };
  return "acp" in agent ? behindAcpClient(prepared) : prepared;
}

function startCommand({ gateway, images, mcp, folder }: Start): Invocation {
  const env = {
    OPENAI_BASE_URL: `${gateway?.url}/v1`,
    OPENAI_API_KEY: gateway?.token ?? "",
    ...(images.length > 0 && { NIGHTLOOM_IMAGES: images.map(({ file }) => file).join("\n") }),
    ...(Object.keys(mcp).length > 0 && { NIGHTLOOM_MCP_CONFIG: join(folder, "mcp.json") }),
  };
  return { args: [], env, files: { "mcp.json": mcpJson(mcp) } };
}

function behindAcpClient(agent: AgentCommand): AgentCommand {
  const { script, folder, library } = acpClient();
  return {
    ...agent,
    argv: [process.execPath, script, ...agent.argv],
    mounts: [...agent.mounts, { path: folder, access: "read" }],
    commands: [...agent.commands, agent.argv, [process.execPath, library]],
  };
}

/** Writes the images that the conversation does not hold yet. */
function writeImages(folder: string, images: TurnImage[], sent: string[]): Start["images"] {
  const unsent = new Map(images.map((image) => [imageFile(image), image]));
  for (const name of sent) unsent.delete(name);
  for (const [name, { data }] of unsent) writeFiles(folder, { [name]: data });
  return [...unsent].map(([name, image]) => ({ ...image, file: join(folder, name) }));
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
