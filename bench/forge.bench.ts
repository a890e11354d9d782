// How fast a large issues folder is listed, and how many requests a poll of each server takes.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openForge } from "@nightloom/forge";
import { createRepository, scratchFolder, type TestForge, writeFiles } from "@nightloom/testkit";
import { onEachForge } from "./forge-servers.ts";
import { figure } from "./report.ts";

const READY = "ready-for-agent";
const FILES = 10_000;
const ISSUES = 20;

async function timed(job: () => unknown): Promise<number> {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

async function measureFolder(): Promise<void> {
  const root = scratchFolder();
  const text = (at: number) =>
    `---\ntitle: Issue ${at}\nlabels: [${READY}, bug]\n---\n\n${"Some words. ".repeat(80)}\n`;
  const files = Array.from({ length: FILES }, (_, at) => [`${at + 1}-issue.md`, text(at)]);
  const issues = writeFiles(join(root, "issues"), Object.fromEntries(files));
  const url = createRepository(join(root, "shop"), { "README.md": "# Shop\n" });
  const forge = await openForge({ kind: "local", url, issues, stateDir: join(root, "state") });
  // The forge does not rely on the times of files that are this fresh.
  await sleep(2100);

  const bare = await timed(() => readdirSync(issues).map((name) => readFileSync(join(issues, name), "utf8")));
  for (const pass of ["first", "later"]) {
    const took = await timed(() => forge.listQueued(READY));
    figure(
      `${FILES} issue files, ${pass} pass`,
      `${took.toFixed(0)} ms, ${(took / bare).toFixed(1)} times reading them`,
    );
  }
  rmSync(root, { recursive: true });
}

async function measureServer(started: Promise<TestForge>): Promise<void> {
  await using server = await started;
  const repository = await server.createRepository();
  for (let at = 0; at < ISSUES; at++) await repository.createIssue({ title: `Issue ${at}`, labels: [READY] });
  // As if the issues had been queued a while ago.
  const forge = await openForge({ ...repository.options, now: () => Date.now() + 10_000 });
  for (const pass of ["first", "idle"]) {
    await forge.listQueued(READY);
    await forge.listOpenPullRequests();
    const requests = server.requests.splice(0);
    const free = requests.filter(({ status }) => status === 304).length;
    figure(
      `${server.kind}, ${ISSUES} queued, ${pass} poll`,
      `${requests.length} requests, ${free} answered 304`,
    );
  }
}

await measureFolder();
await onEachForge(measureServer);
