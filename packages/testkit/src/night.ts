import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { runBin } from "./bins.ts";
import { councilReply } from "./council-replies.ts";
import { createRepository, git } from "./git.ts";
import { type ProviderOptions, type Script, startProvider } from "./provider/index.ts";
import { scratchFolder, writeFiles } from "./scratch.ts";

type IssueFile = { title?: string; body?: string; labels?: string[] };

export type NightOptions = {
  /** The repository's first commit. */
  files?: Record<string, string>;
  /** By number. Each is queued unless it names its own labels. */
  issues?: Record<number, IssueFile>;
  /** A shell script as `agent.command`. It may write to `$SHARED`, which outlives its working copy. Left out: pi. */
  agent?: string;
  /** Plays every model. Left out: a council that finds nothing. */
  reply?: Script;
  /** What the provider lists. */
  models?: ProviderOptions["models"];
  /** Keys of the repository `shop`, and top-level keys. */
  repo?: Record<string, unknown>;
  config?: Record<string, unknown> & { limits?: object };
  pool?: string;
  env?: Record<string, string>;
};

export const DUMMY_KEY = "dummy-provider-key-0123456789";

const FAMILIES = ["alpha", "beta", "gamma", "delta", "omega"];

/** A whole installation in a scratch folder: a repository, issue files, settings and a scripted provider. */
export async function createNight(options: NightOptions = {}) {
  const {
    files = { "README.md": "# Shop\n" },
    agent,
    reply = ({ prompt }) => councilReply(prompt) ?? "Done.",
  } = options;
  const folder = scratchFolder();
  const [repo, shared, stateDir] = [join(folder, "shop"), scratchFolder(), join(folder, "state")];
  const provider = await startProvider({ key: DUMMY_KEY, reply, models: options.models });
  const env = { HOME: scratchFolder(), ACME_KEY: DUMMY_KEY, ...options.env };
  createRepository(repo, files);
  mkdirSync(join(folder, "issues"));

  const night = {
    folder,
    repo,
    shared,
    stateDir,
    provider,
    env,

    /** Writes the settings again, with these keys replacing those that it was made with. */
    configure({ repo: repoKeys, config }: Pick<NightOptions, "repo" | "config"> = {}): void {
      const settings = {
        stateDir: "state",
        // The tests also run where there is no sandbox.
        sandbox: "auto",
        providers: { acme: { baseUrl: provider.url, apiKeyEnv: "ACME_KEY" } },
        models: Object.fromEntries(
          FAMILIES.map((family) => [`acme/${family}`, { family, price: { input: 1, output: 5 } }]),
        ),
        agent: agent ? { command: ["sh", "-c", agent] } : undefined,
        mounts: [`${shared}:rw`],
        env: { SHARED: shared },
        repos: [
          { name: "shop", url: "shop", chain: "build-test", checks: ["true"], ...options.repo, ...repoKeys },
        ],
        ...options.config,
        ...config,
        limits: { pollSeconds: 0.5, ...options.config?.limits, ...config?.limits },
      };
      writeFiles(folder, { "nightloom.yaml": stringify(settings) });
    },

    fileIssue(
      number: number,
      { title = `Task ${number}`, body = "", labels = ["ready-for-agent"] }: IssueFile = {},
    ): void {
      writeFiles(folder, {
        [`issues/${number}-issue.md`]: `---\n${stringify({ title, labels })}---\n${body}\n`,
      });
    },
    readIssue: (number: number): string => readFileSync(join(folder, `issues/${number}-issue.md`), "utf8"),

    conductor: (...args: string[]) => runBin("conductor", args, { cwd: folder, env }),
    pool: (...args: string[]) => runBin("pool", args, { cwd: folder, env }),
    /** A command's `--json` result, whatever its exit code. */
    async json(...args: string[]) {
      const { stdout, stderr } = await night.conductor(...args, "--json");
      if (!stdout) throw new Error(`conductor ${args.join(" ")} printed no result:\n${stderr}`);
      return JSON.parse(String(stdout));
    },

    branches: (): string[] =>
      git(repo, "branch", "--list", "nightloom/*", "--format=%(refname:short)").split("\n").filter(Boolean),
    /** Starts the daemon, which polls often. Disposing of it sends SIGTERM and waits. */
    daemon() {
      const running = night.conductor("run");
      return {
        running,
        async [Symbol.asyncDispose](): Promise<void> {
          running.kill("SIGTERM");
          await running;
        },
      };
    },
    /** A file that an agent or a check left in `$SHARED`; empty when there is none. */
    readShared: (name: string): string =>
      existsSync(join(shared, name)) ? readFileSync(join(shared, name), "utf8") : "",
    [Symbol.asyncDispose]: (): Promise<void> => provider.close(),
  };

  night.configure();
  writeFiles(folder, { "pool.txt": options.pool ?? FAMILIES.map((family) => `acme/${family} 4\n`).join("") });
  for (const [number, issue] of Object.entries(options.issues ?? { 1: {} }))
    night.fileIssue(Number(number), issue);
  return night;
}
