import { ForgeError } from "../core/forge-error.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import { findUnmendable, type Job, readStatuses, sumUp, tailOf } from "../hosted/ci-jobs.ts";
import type { Ci } from "../hosted/dialect.ts";
import { remember } from "../hosted/remember.ts";

type WireResult = { id: number; name: string; status: string; conclusion: string | null; html_url?: string };
type WorkflowRun = WireResult & {
  workflow_id: number;
  event: string;
  check_suite_id?: number;
  run_attempt?: number;
};
type CheckRun = WireResult & {
  app?: { slug?: string } | null;
  check_suite?: { id?: number } | null;
  completed_at?: string | null;
  output?: {
    title?: string | null;
    summary?: string | null;
    text?: string | null;
    annotations_count?: number;
  };
  /** Only where it was read as a job of Actions. */
  steps?: unknown[];
};
type Annotation = {
  path: string;
  start_line: number;
  annotation_level: string | null;
  title?: string | null;
  message: string | null;
};

const ACTIONS = "github-actions";

const MOST_ANNOTATIONS = 30;

const CANNOT_SEE_CHECKS =
  "the token cannot see check runs, so it is not known whether there is CI; use an App or a classic token, or give a fine-grained one Actions and Commit statuses, which show all but other services' check runs";

const CONCLUSIONS: Record<string, Job["state"]> = {
  success: "passed",
  neutral: "skipped",
  skipped: "skipped",
  cancelled: "cancelled",
  stale: "cancelled",
  action_required: "waiting",
};

function stateOf({ status, conclusion }: WireResult): Job["state"] {
  if (status === "waiting" || status === "action_required") return "waiting";
  return status === "completed" ? (CONCLUSIONS[conclusion ?? ""] ?? "failed") : "running";
}

/** Failures first. What the runner itself says has the path `.github`. */
function describeAnnotations(annotations: Annotation[]): string {
  const { failure = [], warning = [] } = Object.groupBy(
    annotations,
    (one) => one.annotation_level ?? "failure",
  );
  const lines = [...failure, ...warning]
    .slice(0, MOST_ANNOTATIONS)
    .map(({ path, start_line, title, message }) => {
      const place = !path || path === ".github" ? undefined : `${path}:${start_line}`;
      return [place, title, message].filter(Boolean).join(": ").slice(0, 500);
    });
  return lines.join("\n");
}

/** One commit can start a workflow several times, and GitHub lists the checks of every one of those runs. */
function isSuperseded(run: WorkflowRun, runs: WorkflowRun[]): boolean {
  return runs
    .filter(
      ({ workflow_id, conclusion }) =>
        workflow_id === run.workflow_id && conclusion !== "cancelled" && conclusion !== "skipped",
    )
    .some(({ id, event }) => run.conclusion === "cancelled" || (event === run.event && id > run.id));
}

const NOT_STARTED =
  "GitHub did not start the workflow. Its page says why: a policy, the account's billing, or a workflow that it calls.";

const runAsJob = (run: WorkflowRun): Job => ({
  id: `run:${run.id}:${run.run_attempt}`,
  name: run.name,
  url: run.html_url,
  state: stateOf(run),
  explain: async () => ({
    log: "The workflow could not start.",
    unmendable: run.conclusion === "startup_failure" ? NOT_STARTED : undefined,
  }),
});

export function githubCi(api: Api): Ci {
  // A finished job's log never changes, and fetching it is never free.
  const readLog = remember(
    async (id: number) => {
      const log = await api.text(`/actions/jobs/${id}/logs`, "application/vnd.github+json").catch((error) => {
        // Without the right to read Actions, after the log has expired, or when it is huge.
        if (error instanceof ForgeError && error.kind === "refused")
          return `(The log cannot be read: ${error.message})`;
        throw error;
      });
      return tailOf(log);
    },
    api.now,
    3600_000,
  );

  async function readAnnotations({ id, output }: CheckRun): Promise<Annotation[]> {
    if (!output || output.annotations_count === 0) return [];
    const path = `/check-runs/${id}/annotations`;
    return (await api.get<Annotation[]>(path, { per_page: "100" }).catch(tolerate(403, 404))) ?? [];
  }

  async function explain(check: CheckRun): ReturnType<Job["explain"]> {
    const { title, summary, text } = check.output ?? {};
    const annotations = await readAnnotations(check);
    const ofRunner = describeAnnotations(
      annotations.filter(({ path }) => !path || path.startsWith(".github")),
    );
    const neverRan = check.conclusion === "failure" && check.steps?.length === 0;
    // A summary's later lines may quote the tests.
    const [opening] = (summary ?? "").split("\n", 1);
    const unmendable =
      findUnmendable([ofRunner, title, opening].join("\n")) ??
      (neverRan ? "It never started. Its page says why; often the account is out of minutes." : undefined);
    if (unmendable) return { log: unmendable, unmendable };
    const said = [title, summary, text].filter(Boolean).join("\n\n");
    const log = check.app?.slug === ACTIONS ? await readLog(check.id) : tailOf(said);
    // Readers keep a log's end.
    return { log: [log, describeAnnotations(annotations)].filter(Boolean).join("\n\n") };
  }

  function toJob(check: CheckRun, run: WorkflowRun | undefined): Job {
    const { id, name, html_url: url, completed_at } = check;
    // What is queued in a run that waits for a person starts only after them.
    const isHeldUp = run?.status === "waiting" && /^(?:queued|pending|requested)$/.test(check.status);
    const state = isHeldUp ? "waiting" : stateOf(check);
    // A workflow succeeds in spite of a job that has `continue-on-error`.
    const mayFail = run?.conclusion === "success" && (state === "failed" || state === "cancelled");
    return {
      id: check.app?.slug === ACTIONS ? `job:${id}` : `check:${id}:${completed_at}`,
      name,
      url,
      state: mayFail ? "skipped" : state,
      endedAt: Date.parse(completed_at ?? "") || undefined,
      explain: () => explain(check),
    };
  }

  /** A fine-grained token cannot read a private repository's check runs. The jobs of Actions are then all that we see. */
  async function listJobs(runs: WorkflowRun[]): Promise<CheckRun[]> {
    const checks: CheckRun[] = [];
    for (const { id, check_suite_id } of runs) {
      const jobs = await api.list<WireResult>(`/actions/runs/${id}/jobs`, {}, { field: "jobs" });
      checks.push(
        ...jobs.map((job) => ({ ...job, app: { slug: ACTIONS }, check_suite: { id: check_suite_id } })),
      );
    }
    return checks;
  }

  /** A run's jobs can be started again only together, and only while it is at rest. */
  async function rerunJob(id: string): Promise<boolean> {
    const job = await api.get<{ run_id: number; run_attempt?: number }>(`/actions/jobs/${id}`);
    const run = await api.get<WorkflowRun>(`/actions/runs/${job.run_id}`);
    if (run.run_attempt !== job.run_attempt) return true;
    if (run.status !== "completed") return false;
    await api.write("POST", `/actions/runs/${run.id}/rerun-failed-jobs`);
    return true;
  }

  return {
    async checks(commit) {
      const runs = await api
        .list<WorkflowRun>("/actions/runs", { head_sha: commit }, { field: "workflow_runs" })
        .catch(tolerate(403, 404));
      const { old = [], current = [] } = Object.groupBy(runs ?? [], (run) =>
        isSuperseded(run, runs ?? []) ? "old" : "current",
      );
      const isOf = (run: WorkflowRun, check: CheckRun) => check.check_suite?.id === run.check_suite_id;
      const listed = await api
        .list<CheckRun>(`/commits/${commit}/check-runs`, {}, { field: "check_runs" })
        .catch(tolerate(403));
      const checks = (listed ?? (await listJobs(current))).filter(
        (check) => !old.some((run) => isOf(run, check)),
      );
      // A run has no check for a job that waits on another, nor any at all when its workflow file is broken.
      const unseen = current.filter(
        (run) =>
          run.status !== "completed" ||
          stateOf(run) === "waiting" ||
          !checks.some((check) => isOf(run, check)),
      );
      const statuses = (await readStatuses(api, commit).catch(tolerate(404))) ?? [];
      const jobs = checks.map((check) =>
        toJob(
          check,
          current.find((run) => isOf(run, check)),
        ),
      );
      const sum = await sumUp([...jobs, ...statuses, ...unseen.map(runAsJob)], api.now());
      const cannotSeeChecks = !listed && (sum.kind === "none" || (!runs && sum.kind === "passed"));
      return cannotSeeChecks ? { kind: "unreadable", detail: CANNOT_SEE_CHECKS } : sum;
    },

    async rerun(job) {
      const [kind, id = ""] = job.id.split(":");
      if (kind !== "job" && kind !== "check") return false;
      const rerun =
        kind === "job" ? rerunJob(id) : api.write("POST", `/check-runs/${id}/rerequest`).then(() => true);
      return (await rerun.catch(tolerate(403, 404, 422))) ?? false;
    },
  };
}
