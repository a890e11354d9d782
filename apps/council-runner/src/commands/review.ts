import { accessSync, constants, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { abortOnSignals, printable, UsageError, warn } from "@nightloom/cli";
import {
  type Change,
  type CouncilSettings,
  findRunFolder,
  fingerprintOf,
  gatherMaterial,
  loadSavedChange,
  newRunFolder,
  type OpenMemory,
  planReview,
  type ReviewResult,
  type Ruling,
  readReviewFile,
  renderHtml,
  renderMarkdown,
  renderSarif,
  reviewChange,
  rulingOf,
  type SavedChange,
} from "@nightloom/review";
import { exitCodeOf } from "../exit-code.ts";
import { findProject, openCouncil, type Project, runsFolder } from "../open-council.ts";
import { openMemory } from "../open-memory.ts";
import type { Format, ReviewFlags } from "../options.ts";
import { refuseCommandsFromChange } from "../own-config.ts";
import { openPullRequest, type PullUnderReview } from "../pull-request.ts";
import { readTarget } from "../read-target.ts";
import { showProgress } from "../show-progress.ts";
import { showPlan, showReview } from "../show-review.ts";

const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
const RENDERERS: Record<Format, (result: ReviewResult) => string> = {
  text: showReview,
  json: asJson,
  markdown: renderMarkdown,
  sarif: renderSarif,
  html: renderHtml,
};
const EXTENSIONS: Record<string, Format> = {
  ".json": "json",
  ".md": "markdown",
  ".sarif": "sarif",
  ".html": "html",
};

export async function review(flags: ReviewFlags): Promise<void> {
  checkFlags(flags);
  const place = await findProject(flags);
  const pull = flags.pr ? await openPullRequest(flags.pr, place, flags) : undefined;
  await reviewAt(place, flags, pull).finally(() => pull?.close());
}

async function reviewAt(place: Project, flags: ReviewFlags, pull?: PullUnderReview): Promise<void> {
  const council = settingsOf(flags, (place.repo ?? place.config).council);
  const { folder, change, saved, memory } = await findRun(flags, place, council, pull);
  const question = { fingerprint: change ? fingerprintOf(change, council) : "", council };
  if (pull && !saved && needsOnlyRuling(flags)) {
    const ruling = await pull.findRuling(question);
    if (ruling) return reportPosted(ruling, pull.url, flags);
  }

  const material = saved ?? (await gatherMaterial(change, council));
  refuseCommandsFromChange(place, material, flags);
  const { options, close } = await openCouncil(place, council, {
    dryRun: flags.dryRun,
    resumes: Boolean(saved),
    typed: [flags.seat ?? [], flags.chair ?? []].flat(),
  });
  try {
    const request = { ...options, material, builderModels: flags.builder };
    if (flags.dryRun) {
      const plan = await planReview(request);
      process.stdout.write(flags.json || flags.format === "json" ? asJson(plan) : showPlan(plan));
      return;
    }
    const signal = abortOnSignals();
    const result = await reviewChange({
      ...request,
      repository: change?.repository,
      folder,
      signal,
      onProgress: flags.quiet ? undefined : showProgress(),
    });
    report(result, flags);
    const remembered = memory.save(result);
    if (flags.post && pull && !signal.aborted) {
      await pull.post(question, result, remembered);
      console.error(`Posted on ${printable(pull.url)}`);
    }
    if (!signal.aborted) process.exitCode = exitCodeOf(rulingOf(result), flags.failOn);
  } finally {
    await close();
  }
}

const namesSource = ({ diff, staged, base, pr }: ReviewFlags): boolean =>
  [diff, staged, base, pr].some((flag) => flag !== undefined);

/** A posted review gives back its ruling, but not the findings that a report file needs. */
function needsOnlyRuling({ post, again, dryRun, output, format = "text" }: ReviewFlags): boolean {
  return Boolean(post && !again && !dryRun && !output) && (format === "text" || format === "json");
}

/** Finds before any money is spent what would otherwise fail after. */
function checkFlags(flags: ReviewFlags): void {
  const { files = [], post, pr, seat, output } = flags;
  if (files.length > 0 && namesSource(flags)) {
    throw new UsageError(`name either files (${files[0]}) or one of --staged, --base, --diff and --pr`);
  }
  if (post && !pr) throw new UsageError("--post needs a pull request; add --pr NUMBER");
  if (seat?.length === 1) throw new UsageError("a council needs at least two seats; repeat --seat");
  if (output === undefined) return;
  try {
    const existing = statSync(output, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error("it is a folder");
    accessSync(existing ? output : dirname(output), constants.W_OK);
  } catch (cause) {
    throw new UsageError(`--output: cannot write ${output}: ${(cause as Error).message}`, { cause });
  }
}

function settingsOf(flags: ReviewFlags, configured: CouncilSettings): CouncilSettings {
  const { chair, critic, rebuttal, maxCost, lens: lenses, timeout: timeoutSeconds } = flags;
  const seats = flags.seat?.map((model) => ({ model }));
  const given = Object.entries({ seats, chair, lenses, critic, rebuttal, maxCost, timeoutSeconds });
  return { ...configured, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
}

/** A new run on a change, or a saved one, with the change too if the flags name it. */
type Run = { folder: string; memory: OpenMemory } & (
  | { change: Change; saved?: undefined }
  | { change?: Change; saved: SavedChange }
);

async function findRun(
  flags: ReviewFlags,
  place: Project,
  council: CouncilSettings,
  pull?: PullUnderReview,
): Promise<Run> {
  const parent = runsFolder(place);
  const named = typeof flags.resume === "string" ? join(parent, basename(flags.resume)) : undefined;
  const hasSource = namesSource(flags) || Boolean(flags.files?.length);
  if (flags.resume && !hasSource) {
    const folder = named ?? findRunFolder(parent);
    const saved = folder && loadSavedChange(folder);
    if (!saved) throw new UsageError(`--resume: there is no ${named ? "such" : "saved"} run in ${parent}`);
    return { folder, saved, memory: await openMemory(place, saved.memoryKey) };
  }

  const read = await readChange(flags, place, pull);
  const memory = await openMemory(place, read.memoryKey, pull);
  const change = { ...read, ...memory.recalled };
  const fingerprint = fingerprintOf(change, council);
  // A commit that was reviewed for posting is not paid for again.
  const goesOn = flags.resume || (flags.post && !flags.again);
  const folder = named ?? (goesOn ? findRunFolder(parent, fingerprint) : undefined);
  const saved = folder ? loadSavedChange(folder) : undefined;
  if (folder && saved?.fingerprint === fingerprint) return { folder, change, saved, memory };
  // Its review would otherwise be reported, or posted, as that of a change which it never read.
  if (named)
    throw new UsageError(
      `--resume: ${basename(named)} is no saved run about this change; leave out its name`,
    );
  if (flags.resume) warn("no saved run is about this change, so a new one starts");
  return { folder: newRunFolder(parent, new Date()), change, memory };
}

async function readChange(flags: ReviewFlags, place: Project, pull?: PullUnderReview): Promise<Change> {
  const change = await (pull ? pull.read() : readTarget(flags, place));
  if (change.diff === "" && !namesSource(flags))
    warn("nothing is uncommitted; to review commits, add --base REF");
  const outside = await Promise.all([...new Set(flags.review)].map((file) => readReviewFile(file)));
  for (const { id } of outside.filter(({ findings }) => findings.length === 0)) {
    warn(`${id} has no findings to vote on; write each as "FILE:LINE: SEVERITY: what is wrong"`);
  }
  return { ...change, task: flags.task ?? change.task, outside };
}

function report(result: ReviewResult, { json, format, output, quiet }: ReviewFlags): void {
  const chosen = json ? "json" : format;
  if (output !== undefined)
    writeFileSync(
      output,
      RENDERERS[chosen ?? EXTENSIONS[extname(output).toLowerCase()] ?? "markdown"](result),
    );
  if (!quiet) console.error();
  process.stdout.write(output === undefined ? RENDERERS[chosen ?? "text"](result) : showReview(result));
  if (quiet || result.seats.length === 0) return;
  console.error(`Report: ${output ?? join(result.folder, "report.html")}`);
  const cause = result.undecided?.cause;
  if (!cause || cause === "other") return;
  console.error(
    `To go on without paying twice: council review --resume ${basename(result.folder)}${cause === "budget" ? " --max-cost DOLLARS" : ""}`,
  );
}

function reportPosted(ruling: Ruling, url: string, { json, format, failOn }: ReviewFlags): void {
  const { verdict } = ruling;
  console.error(
    `This commit has its review on ${printable(url)}, so no call was made; --again makes a new one.`,
  );
  process.stdout.write(
    json || format === "json" ? asJson({ verdict, cost: 0, posted: url }) : `Verdict: ${verdict}.\n`,
  );
  process.exitCode = exitCodeOf(ruling, failOn);
}
