// Turns an issue's text into the task that is planned, stored and run.
import { findOverlap, readDeclarations } from "@nightloom/admission";
import type { Comment } from "@nightloom/forge";
import { type RunTask, recordedCost } from "@nightloom/runs";
import {
  type CostRange,
  classifyRisk,
  estimateCost,
  type PaidStep,
  type TierChoice,
} from "@nightloom/tiering";
import { labelValues } from "../labels.ts";
import { type ModelView, viewModels } from "../models/view-models.ts";
import type { Repo, Site } from "../site.ts";

/** The models that a task's roles would get now, and what it may cost. */
export type ModelPlan = {
  models: Record<string, { selector: string; reason: string }>;
  cost: CostRange;
  /** How many agents make the first build. */
  candidates: number;
  wait?: TierChoice & { kind: "wait" };
};

export type IssueText = {
  title: string;
  body: string;
  labels: string[];
  comments: Comment[] | { unreadable: string };
  source?: RunTask["source"];
  parent?: number | undefined;
};

/** `pastCosts` gives what finished runs of a chain have cost in this repository. */
export type Assessor = {
  site: Pick<Site, "chains" | "limits">;
  repo: Repo;
  models: ModelView;
  pastCosts(chain: string): number[];
};

const DEFAULT_SEATS = 3;
const PAST_RUNS = 100;

/** Asks the pool and the store once, and gives each repository what it assesses with. */
export async function assessors(site: Site): Promise<(repo: Repo) => Assessor> {
  const [view, past] = await Promise.all([
    viewModels(site.models),
    site.store.runs.list({ states: ["ready", "merged", "closed", "done"], latest: true, limit: PAST_RUNS }),
  ]);
  const paid = past.filter((run) => recordedCost(run) > 0).reverse();
  const alike = Map.groupBy(paid, ({ repo, task }) => `${repo} ${task.chain.name}`);
  const views = new Map(site.repos.map((repo) => [repo, view(repo)]));
  return (repo) => ({
    site,
    repo,
    models: views.get(repo) ?? view(repo),
    pastCosts: (chain) => alike.get(`${repo.name} ${chain}`)?.map(recordedCost) ?? [],
  });
}

export function assess(
  assessor: Assessor,
  text: IssueText,
): { task: RunTask; modelPlan: ModelPlan } | { unroutable: string } {
  const { site, repo, models } = assessor;
  const { title, body, labels, comments, source } = text;
  const named = labelValues(labels, "chain");
  const chain = site.chains.get(named[0] ?? repo.settings.chain.toLowerCase());
  if (!chain || named.length > 1) {
    const choices = [...site.chains.keys()].join(", ");
    return {
      unroutable: `It asks for ${named.map((name) => `chain:${name}`).join(" and ")}. Name exactly one of ${choices}.`,
    };
  }

  const declarations = readDeclarations({ body, comments }, { matches: models.matches });
  const sensitive = declarations.lane && findOverlap(declarations.lane.files, repo.settings.sensitive)?.[1];
  const task = {
    title,
    body,
    source,
    // They are read in full only for a task that is about to start.
    comments: [],
    declarations,
    parent: declarations.parent?.issue ?? text.parent,
    chain: { name: chain.name, steps: chain.steps },
    risk: classifyRisk({
      chain: chain.name,
      chainWeight: chain.weight,
      prompt: `${title}\n${body}`,
      labels,
      sensitive,
    }),
  };
  const modelPlan = planModels(assessor, task);
  return { task: { ...task, estimate: modelPlan.cost.typical }, modelPlan };
}

/** Chooses a model for each role of a task's chain, or of the steps with which its run is `resumed`. */
export function planModels(
  { site, repo, models, pastCosts }: Assessor,
  task: Pick<RunTask, "declarations" | "risk" | "chain">,
  resumed?: { steps: readonly { kind: string; role?: string }[]; failures: number },
): ModelPlan {
  const { council } = repo.settings;
  const { steps, failures }: NonNullable<typeof resumed> = resumed ?? {
    steps: task.chain.steps,
    failures: 0,
  };
  // Only a run's first build has several candidates.
  const isNew = !resumed && steps.some(({ kind }) => kind === "build");
  const candidates = isNew ? repo.settings.candidates : 1;
  const modelPlan: Omit<ModelPlan, "cost"> = { models: {}, candidates };
  const paid: PaidStep[] = [];
  for (const { kind, role } of steps) {
    if (!role) continue;
    const choice = models.forStep({ kind, role }, task, failures);
    if (choice.kind === "wait") {
      modelPlan.wait ??= { ...choice, reason: `${role}: ${choice.reason}` };
    } else if ("selector" in choice) {
      modelPlan.models[role] = { selector: choice.selector, reason: choice.reason };
      const step = { step: kind, prices: models.prices(choice.selector) };
      paid.push(...Array<PaidStep>(kind === "build" ? candidates : 1).fill(step));
    } else {
      const seats =
        council.seats?.map(({ model }) => model) ??
        Array<string>(council.size ?? DEFAULT_SEATS).fill(choice.reviewer);
      const reason = choice.warnings.join(" ");
      modelPlan.models[role] = { selector: [...new Set(seats)].join(", "), reason };
      modelPlan.models.chair = { selector: council.chair ?? choice.chair, reason };
      paid.push(...seats.map((seat) => ({ step: kind, prices: models.prices(seat) })));
    }
  }
  const cost = estimateCost({
    steps: paid,
    risk: task.risk.risk,
    pastCosts: pastCosts(task.chain.name),
    runSpend: site.limits.runSpend,
  });
  return { ...modelPlan, cost };
}

/** How an issue would be run. */
export type Approach = Pick<ModelPlan, "models" | "cost" | "candidates"> &
  RunTask["risk"] & {
    chain: string;
    steps: string[];
    declarations: RunTask["declarations"];
    leftOut: string[];
  };

export function approachOf(
  { chain, risk, declarations, leftOut = [] }: RunTask,
  { models, cost, candidates }: ModelPlan,
): Approach {
  const steps = chain.steps.map(({ kind }) => kind);
  return { chain: chain.name, steps, ...risk, models, cost, candidates, declarations, leftOut };
}
