// Has real models review changes with known faults. It uses your keys and spends money, so it runs only by name.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { money } from "@nightloom/council";
import type { ReviewResult } from "@nightloom/review";
import { binPath, commitFiles, createRepository, scratchFolder } from "@nightloom/testkit";
import { figure } from "./report.ts";
import { PLANTED } from "./review-live/planted.ts";
import { type Fault, score } from "./review-live/score.ts";

/** `checkOut` fills an empty folder, with the change at HEAD, and gives its base. */
type Case = { task: string; faults: Fault[]; checkOut(folder: string): string };

const { NIGHTLOOM_BENCH_CASES: casesFile, NIGHTLOOM_BENCH_CONFIG: config } = process.env;
const budget = Number(process.env.NIGHTLOOM_BENCH_BUDGET ?? 5);

type OwnCase = { repo: string; base: string; head: string; task: string; faults: Fault[] };

function isSound({ repo, base, head, task, faults }: OwnCase): boolean {
  const hasPlaces = ({ places }: Fault) =>
    Array.isArray(places) && places.every((place) => /:\d+$/.test(place));
  const hasNames = [repo, base, head, task].every((value) => typeof value === "string");
  return hasNames && Array.isArray(faults) && faults.every(hasPlaces);
}

function readCases(file: string): Case[] {
  const data: OwnCase[] = [JSON.parse(readFileSync(file, "utf8"))].flat();
  const flawed = data.findIndex((each) => !isSound(each));
  if (flawed >= 0)
    throw new Error(
      `${file}: case ${flawed + 1} needs repo, base, head, task and faults: [{ places: ["FILE:LINE"] }]`,
    );
  return data.map(({ repo, base, head, task, faults }) => ({
    task,
    faults,
    checkOut(folder) {
      const source = resolve(dirname(file), repo);
      const git = (cwd: string, ...args: string[]) =>
        execFileSync("git", args, { cwd, encoding: "utf8" }).trim();
      const commitOf = (name: string) => git(source, "rev-parse", "--verify", `${name}^{commit}`);
      git(folder, "clone", "--quiet", "--shared", "--no-checkout", source, ".");
      git(folder, "update-ref", "--no-deref", "HEAD", commitOf(head));
      return commitOf(base);
    },
  }));
}

const planted: Case[] = PLANTED.map(({ task, before, after, faults }) => ({
  task,
  faults,
  checkOut(folder) {
    commitFiles(createRepository(folder, before), after);
    return "HEAD~";
  },
}));

function review({ task, checkOut }: Case, maxCost: number): ReviewResult {
  const cwd = scratchFolder();
  try {
    const flags = [
      "--base",
      checkOut(cwd),
      "--task",
      task,
      "--max-cost",
      maxCost.toFixed(4),
      "--json",
      "--quiet",
    ];
    const args = [binPath("council"), "review", ...flags, ...(config ? ["--config", resolve(config)] : [])];
    const { stdout, stderr } = spawnSync(process.execPath, args, {
      cwd,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
    if (stdout === "") throw new Error(stderr.trim());
    return JSON.parse(stdout);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

function run(cases: Case[]): void {
  if (!(budget > 0)) throw new Error("NIGHTLOOM_BENCH_BUDGET must be US dollars, such as 2.5");
  let cost = 0;
  const scores = cases.map((each) => {
    const result = review(each, Math.max(0, budget - cost));
    const counts = score(each.faults, result.findings);
    cost += result.cost;
    const found = `found ${counts.found} of ${counts.known}, ${counts.reported - counts.right} more stand`;
    figure(each.task, `${result.verdict}, ${result.undecided?.detail ?? found}, ${money(result.cost)}`);
    if (result.undecided) process.exitCode = 1;
    return counts;
  });
  const total = (key: keyof (typeof scores)[number]): number =>
    scores.reduce((sum, each) => sum + each[key], 0);
  const share = (part: number, whole: number): string =>
    `${whole === 0 ? "none" : `${Math.round((100 * part) / whole)}%`} (${part} of ${whole})`;
  figure("recall", share(total("found"), total("known")));
  figure("precision", share(total("right"), total("reported")));
  figure("cost", `${money(cost)}, or ${money(cost / cases.length)} a review`);
}

try {
  run(casesFile ? readCases(casesFile) : planted);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
