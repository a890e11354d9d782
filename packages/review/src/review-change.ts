import {
  type CouncilOutcome,
  type Degradation,
  holdCouncil,
  learnJudges,
  type Progress,
  planCouncil,
} from "@nightloom/council";
import { familyOf, type Gateway, type GatewayAddress, type GrantOptions } from "@nightloom/gateway";
import type { Store } from "@nightloom/store";
import type { Change, SavedChange, TrackedFiles } from "./change.ts";
import { chooseSeats, modelOf, type SeatingRequest, selectorsOf } from "./choose-seats.ts";
import { describeLikeness } from "./describe-likeness.ts";
import { gatherMaterial } from "./gather-material.ts";
import { reachModels } from "./reach-models.ts";
import { renderHtml } from "./reports/html.ts";
import { renderMarkdown } from "./reports/markdown.ts";
import { hidePrivateFiles } from "./repository/hide-private-files.ts";
import type { ReviewPlan, ReviewResult } from "./review-result.ts";
import { hashOf, openRunFolder } from "./run-folder.ts";
import type { CouncilRoles, CouncilSettings } from "./settings.ts";

/** What decides who sits, and on what. */
type PlanOptions = {
  /** A change, or what `gatherMaterial` or `loadSavedChange` made of one. */
  material: Change | SavedChange;
  council: CouncilSettings;
  roles?: CouncilRoles;
  /** The slots that wrote the change. Their families are kept off the council. */
  builderModels?: string[];
  gateway: Pick<Gateway, "describe" | "grant">;
  grant?: Omit<GrantOptions, "selector">;
  /** What the caller has had to do without, for the report. */
  degradations?: Degradation[];
};

export type ReviewOptions = PlanOptions & {
  /** Carries the calls instead of `gateway`, for as long as it answers. */
  running?: GatewayAddress;
  store: Pick<Store, "ledger">;
  /** For a saved change: the repository that it came from. */
  repository?: TrackedFiles;
  /** The run is saved here as it goes. The same folder resumes it, and pays for nothing twice. */
  folder: string;
  /** Ends the review as `undecided`, with what it has so far. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  now?: () => number;
};

/** Shows who would sit and what it may cost. It asks no model and writes nothing. */
export async function planReview(options: PlanOptions): Promise<ReviewPlan> {
  const { subject, material, skipped, degradations: gathered } = await savedChangeOf(options);
  const { maxCost, maxTokens } = options.council;
  const request = await surveyPool(options);
  const { seats, chair, degradations } = chooseSeats(request);
  const { parts, estimate } = planCouncil({ material, seats, chair, maxTokens });
  const shown = seats.map(({ id, model, lens, fallbacks = [] }) => ({
    id,
    model: model.id,
    family: model.family,
    lens: lens?.name,
    fallbacks: fallbacks.map((each) => each.id),
  }));
  return {
    subject,
    files: material.files.map(({ path }) => path),
    skipped,
    parts,
    seats: shown,
    chair: chair?.id,
    likeness: describeLikeness(shown, request.builders),
    estimate,
    maxCost,
    degradations: [...(options.degradations ?? []), ...gathered, ...degradations],
  };
}

/** Has a council review a change. Only bad input throws: failing models and an abort give `undecided`. */
export async function reviewChange(options: ReviewOptions): Promise<ReviewResult> {
  const { council, store, folder, signal, onProgress, now = Date.now } = options;
  const startedAt = now();
  const savedChange = await savedChangeOf(options);
  const run = openRunFolder(folder, savedChange);
  if (run.earlier.result && run.earlier.result.verdict !== "undecided") return run.earlier.result;

  const request = await surveyPool(options);
  const { seats, chair, degradations } = run.earlier.seating ?? chooseSeats(request);
  run.write("seating.json", JSON.stringify({ seats, chair, degradations }));
  const [history, reliable] = await Promise.all([store.ledger.history(), store.ledger.models()]);
  const ready = (request.slots.get("pool") ?? []).filter(({ state }) => state === "ready");

  const line = await reachModels(options, council.timeoutSeconds);
  const { material, outside, subject, skipped } = savedChange;
  const { maxCost, maxTokens, rebuttal } = council;
  const tracked = "material" in options.material ? options.repository : options.material.repository;
  const held = await holdCouncil({
    material,
    outside,
    seats,
    chair,
    maxCost,
    maxTokens,
    rebuttal,
    signal,
    onProgress,
    now,
    repository: savedChange.canLook
      ? run.keepLooks(tracked && hidePrivateFiles(tracked, council.skip))
      : undefined,
    standIns: reliable.flatMap(({ model }) => ready.filter((slot) => slot.model === model).map(modelOf)),
    judges: learnJudges(history),
    ask: line.ask,
    saved: run.replies,
  }).finally(line.close);
  const outcome = nameSettings(held);

  const id = hashOf([folder, savedChange]).slice(0, 12);
  const unrecorded = await recordInLedger(store, id, outcome);
  const result: ReviewResult = {
    ...outcome,
    degradations: [
      options.degradations ?? [],
      savedChange.degradations,
      degradations,
      line.degradations,
      outcome.degradations,
      run.degradations,
      unrecorded,
    ].flat(),
    id,
    folder,
    subject,
    skipped,
    startedAt,
    unread: savedChange.unread,
    files: material.files.map(({ path }) => path),
    likeness: describeLikeness(outcome.seats, request.builders),
    gateway: line.name(),
    ms: now() - startedAt,
  };
  run.write("report.md", renderMarkdown(result));
  run.write("report.html", renderHtml(result));
  run.write("report.json", JSON.stringify(result, null, 2));
  return result;
}

/** The library names its own options, which users here know as keys under `council`. */
function nameSettings(outcome: CouncilOutcome): CouncilOutcome {
  const reword = (text: string): string => text.replace(/(?<= )max(Cost|Tokens)\b/g, "council.$&");
  const { undecided } = outcome;
  return {
    ...outcome,
    summary: undecided ? reword(outcome.summary) : outcome.summary,
    undecided: undecided && { ...undecided, detail: reword(undecided.detail) },
    degradations: outcome.degradations.map(({ kind, message }) => ({ kind, message: reword(message) })),
  };
}

async function savedChangeOf({ material, council }: PlanOptions): Promise<SavedChange> {
  return "material" in material ? material : gatherMaterial(material, council);
}

async function surveyPool({
  council,
  roles = {},
  builderModels = [],
  gateway,
  grant,
}: PlanOptions): Promise<SeatingRequest> {
  const described = selectorsOf(council, roles).map(
    async (selector) =>
      [selector, await gateway.describe(selector, { providers: grant?.providers })] as const,
  );
  const slots = new Map(await Promise.all(described));
  const builders = builderModels.map((model) => ({
    model,
    family: slots.get("pool")?.find((slot) => slot.model === model)?.family ?? familyOf(model),
  }));
  return { council, roles, slots, builders };
}

async function recordInLedger(
  store: ReviewOptions["store"],
  id: string,
  outcome: CouncilOutcome,
): Promise<Degradation[]> {
  // Calls that were cut short say nothing about their models.
  if (outcome.undecided?.cause === "interrupted") return [];
  return store.ledger.record(id, outcome).then(
    () => [],
    (error: Error) => [{ kind: "record", message: `the ledger was not updated: ${error.message}` }],
  );
}
