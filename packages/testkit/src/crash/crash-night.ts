import { execFileSync } from "node:child_process";
import { closeSync, constants, openSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Run } from "@nightloom/runs";
import { openStore } from "@nightloom/store";
import type { TestForge } from "../forge/index.ts";
import { commitFiles, git } from "../git.ts";
import { createNight } from "../night.ts";
import type { Reply } from "../provider/index.ts";
import { writeFiles } from "../scratch.ts";
import type { Clocks } from "./effects.ts";
import { type Life, live, type Watcher } from "./life.ts";
import { fileOf, type IssueKind, issueText, playModels, SCRIPTS } from "./scenario.ts";

export type CrashOptions = {
  issues: IssueKind[];
  /** Left out: the local forge. */
  forge?: TestForge | undefined;
  sandbox?: "auto" | "off";
  /** Replies in the models' place, whenever it gives something. */
  reply?: () => Reply | undefined;
};

export type CrashNight = Awaited<ReturnType<typeof createCrashNight>>;

const MOST_LAST_LIVES = 8;
const ORPHAN_PATIENCE_MS = 20_000;

/** An installation whose issues go all the way to their merge, under conductors that a test watches and harms. */
export async function createCrashNight({ issues, forge, sandbox = "auto", reply }: CrashOptions) {
  const texts = issues.map((kind, at) => issueText(kind, at + 1));
  const hosted = await forge?.createRepository();
  for (const text of texts) await hosted?.createIssue({ ...text, labels: ["ready-for-agent"] });
  const remote = hosted && { forge: forge?.kind, url: hosted.options.url, tokenEnv: "FORGE_TOKEN" };
  // Nothing merges until the top of a stack has started, or there would be no stack.
  const top = issues.lastIndexOf("stacked") + 1;
  const night = await createNight({
    issues: Object.fromEntries(texts.map((text, at) => [at + 1, text])),
    agent: 'sh "$SHARED/agent.sh"',
    reply(request): Reply {
      const instead = reply?.();
      crash.answered += Number(!instead);
      return instead ?? playModels(request);
    },
    repo: {
      chain: "build-test-review",
      checks: ['sh "$SHARED/check.sh"'],
      base: "main",
      ...(top > 0 ? { stack: issues.length, mergeMethod: "squash" } : { merge: "auto" }),
      ciGraceSeconds: 0,
      ...remote,
    },
    config: { sandbox, limits: { continuations: 0, freeDiskGb: 0.001, pollSeconds: 1 } },
    env: {
      NODE_COMPILE_CACHE: join(tmpdir(), "nightloom-compile-cache"),
      ...(hosted && { FORGE_TOKEN: hosted.options.token }),
    },
  });
  // The local forge merges only into a branch that is not checked out.
  git(night.repo, "switch", "--detach");
  writeFiles(night.shared, SCRIPTS);
  const pipe = join(night.shared, "alive");
  execFileSync("mkfifo", [pipe]);

  const clocks: Clocks = { wall: 0, steady: 0, sleeps: 0 };
  const toCross = new Set(issues.flatMap((kind, at) => (kind === "conflicts" ? at + 1 : [])));
  async function crossWork(issue: number): Promise<void> {
    const files = { [fileOf(issue)]: "a person's line\n" };
    if (hosted) return void (await hosted.push("main", files));
    git(night.repo, "switch", "--detach", "main");
    git(night.repo, "branch", "--force", "main", commitFiles(night.repo, files));
  }

  const crash = {
    ...night,
    issues,
    hosted,
    clocks,
    through: [] as string[],
    lives: [] as Life[],
    /** How often something that a conductor had started outlived it. */
    orphans: 0,
    /** The calls that a provider would charge for, whether or not a conductor lived to read the answer. */
    answered: 0,

    /** One more conductor, until it ends or the watcher ends it. */
    async live(watcher: Watcher = () => {}): Promise<Life> {
      const life = await live(crash, async (point, conductor) => {
        const { moment, issue = 0 } = point;
        if (moment === "before agent" && toCross.delete(issue)) await crossWork(issue);
        if (moment === "before agent" && top > 0 && issue === top)
          night.configure({ repo: { merge: "auto" } });
        await watcher(point, conductor);
      });
      crash.lives.push(life);
      if (!(await comesFree(pipe))) crash.orphans++;
      return life;
    },

    async read() {
      const store = await openStore({ stateDir: night.stateDir, readOnly: true });
      const reading = [store.runs.list({ limit: 1000 }), store.spend.byModel({ since: 0 })] as const;
      const [runs, spend] = await Promise.all(reading).finally(store.close);
      return { runs, spend };
    },

    async isFinished(): Promise<boolean> {
      const isOver = ({ pullRequest, settled }: Run) => pullRequest?.state === "merged" && settled;
      return (await crash.read()).runs.filter(isOver).length >= issues.length;
    },

    /** Lets conductors work in peace, `minutesApart`, until all is merged or they have had their chance. */
    async finish({ minutesApart = 0 } = {}): Promise<void> {
      for (let left = MOST_LAST_LIVES; left > 0 && !(await crash.isFinished()); left--) {
        clocks.wall += minutesApart * 60_000;
        await crash.live();
      }
    },

    /** What the forge shows of an issue. */
    async onForge(issue: number): Promise<{ pulls: number; comments: number; labels: string }> {
      const isIts = (name: string) => name.replace("nightloom/", "").startsWith(`${issue}-`);
      if (!hosted) {
        const comments = readdirSync(join(night.stateDir, "forge/shop/comments", String(issue)));
        return {
          pulls: night.branches().filter(isIts).length,
          comments: comments.filter((name) => name.endsWith(".md")).length,
          labels: night.readIssue(issue),
        };
      }
      return {
        pulls: (await hosted.pulls()).filter(({ head }) => isIts(head.ref)).length,
        comments: (await hosted.comments(issue)).length,
        labels: (await hosted.issue(issue)).labels.map(({ name }) => name).join(),
      };
    },

    /** A repository, and its name for the base branch as it is now. */
    base: async (): Promise<[string, string]> =>
      hosted ? [await hosted.fetch(), "origin/main"] : [night.repo, "main"],

    async [Symbol.asyncDispose](): Promise<void> {
      await night[Symbol.asyncDispose]();
      for (const folder of [night.folder, night.shared, night.env.HOME])
        rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  return crash;
}

/** Waits until no process has a named pipe open for reading. */
export async function comesFree(pipe: string): Promise<boolean> {
  for (const end = performance.now() + ORPHAN_PATIENCE_MS; performance.now() < end; await sleep(10)) {
    try {
      closeSync(openSync(pipe, constants.O_WRONLY | constants.O_NONBLOCK));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENXIO") return true;
      throw error;
    }
  }
  return false;
}
