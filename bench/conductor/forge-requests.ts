import { setTimeout as sleep } from "node:timers/promises";
import { createNight, type TestForge } from "@nightloom/testkit";
import { figure } from "../report.ts";
import { drain, type Night, WORKERS } from "./nights.ts";

const ISSUES = 10;
const IDLE_PASSES = 3;
/** The first passes of a process fill its caches, and a forge's whole seconds must have moved on. */
const WARM_PASSES = 4;

/** Counts the API requests of the real conductor. git's own fetches and pushes are not among them. */
export async function countRequests(starting: Promise<TestForge>): Promise<void> {
  await using forge = await starting;
  const repository = await forge.createRepository();
  const { kind, url, token } = repository.options;
  await using night = await createNight({
    issues: {},
    agent: "echo done > task-$NIGHTLOOM_ISSUE.txt",
    repo: { forge: kind, url, tokenEnv: "FORGE_TOKEN" },
    config: { limits: { workers: WORKERS, pollSeconds: 30 } },
    env: { FORGE_TOKEN: token },
  });
  const tell = (name: string, requests: TestForge["requests"], among: number): void => {
    const free = requests.filter(({ status }) => status === 304).length;
    figure(
      `${kind}, ${name}`,
      `${(requests.length / among).toFixed(1)} requests, ${(free / among).toFixed(1)} answered 304`,
    );
  };

  for (let at = 1; at <= ISSUES; at++)
    await repository.createIssue({ title: `Task ${at}`, labels: ["ready-for-agent"] });
  forge.requests.length = 0;
  await drain(night, ISSUES);
  tell(`each of ${ISSUES} issues, from label to pull request`, forge.requests, ISSUES);

  night.configure({ config: { limits: { pollSeconds: 0.5 } } });
  tell(`an idle pass with ${ISSUES} open pull requests`, await idlePasses(night, forge), IDLE_PASSES);
  for (const { number } of await repository.pulls()) await repository.mergePull(number);
  await drain(night, 0);
  tell("an idle pass with none", await idlePasses(night, forge), IDLE_PASSES);
}

/** The requests of a daemon's passes. Each pass lists the queue once. */
async function idlePasses(night: Night, { requests }: TestForge): Promise<TestForge["requests"]> {
  requests.length = 0;
  await using daemon = night.daemon();
  const ended = daemon.running.then(() => true);
  while (!(await Promise.race([ended, sleep(100, false)]))) {
    const starts = requests.flatMap(({ path, query }, at) =>
      path.endsWith("/issues") && query.has("labels") && (query.get("page") ?? "1") === "1" ? at : [],
    );
    if (starts.length > WARM_PASSES + IDLE_PASSES)
      return requests.slice(starts[WARM_PASSES], starts[WARM_PASSES + IDLE_PASSES]);
  }
  throw new Error(`the daemon ended: ${(await daemon.running).stderr}`);
}
