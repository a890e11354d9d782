import { ForgeError } from "../core/forge-error.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import { type Job, readStatuses, sumUp, tailOf } from "../hosted/ci-jobs.ts";
import type { Ci } from "../hosted/dialect.ts";
import { remember } from "../hosted/remember.ts";

type Outcome = { id: number; name: string; status: string; conclusion: string | null; html_url?: string };
type WorkflowRun = Outcome & {
  workflow_id: number;
  event: string;
  check_suite_id?: number;
  run_attempt?: number;
};
type CheckRun = Outcome & {
  app?: { slug?: string } | null;
  check_suite?: { id?: number } | null;
  completed_at?: string | null;
  output?: { title?: string | null; summary?: string | null; text?: string | null };
};

const ACTIONS = "github-actions";

function stateOf({ status, conclusion }: Outcome): Job["state"] {
  // "action_required" waits for a person's approval, which no agent can give.
  if (status !== "completed" || conclusion === "action_required") return "pending";
  return ["success", "neutral", "skipped"].includes(conclusion ?? "") ? "passed" : "failed";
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

const runAsJob = (run: WorkflowRun): Job => ({
  id: `run:${run.id}:${run.run_attempt}`,
  name: run.name,
  url: run.html_url,
  state: stateOf(run),
  readLog: async () => "The workflow could not start.",
});

export function githubCi(api: Api): Ci {
  // A finished job's log never changes, and fetching it is never free.
  const readLog = remember(
    async (id) => {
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

  function toJob(check: CheckRun): Job {
    const { id, name, html_url: url, output, completed_at } = check;
    const common = { name, url, state: stateOf(check) };
    if (check.app?.slug === ACTIONS)
      return { ...common, id: `job:${id}`, readLog: () => readLog(String(id)) };
    const summary = [output?.title, output?.summary, output?.text].filter(Boolean).join("\n\n");
    return { ...common, id: `check:${id}:${completed_at}`, readLog: async () => tailOf(summary) };
  }

  async function listChecks(commit: string, runs: WorkflowRun[] | undefined): Promise<CheckRun[]> {
    try {
      return await api.list<CheckRun>(`/commits/${commit}/check-runs`, {}, { field: "check_runs" });
    } catch (error) {
      // A fine-grained token may be able to read Actions and not checks. Their jobs are then all that we can see.
      if (!runs) throw error;
      tolerate(403)(error);
      const checks: CheckRun[] = [];
      for (const { id, check_suite_id } of runs) {
        const jobs = await api.list<Outcome>(`/actions/runs/${id}/jobs`, {}, { field: "jobs" });
        checks.push(
          ...jobs.map((job) => ({ ...job, app: { slug: ACTIONS }, check_suite: { id: check_suite_id } })),
        );
      }
      return checks;
    }
  }

  /** A run's jobs can be started again only together, and only while it is at rest. */
  async function rerunJob(id: string): Promise<void> {
    const job = await api.get<{ run_id: number; run_attempt?: number }>(`/actions/jobs/${id}`);
    const run = await api.get<WorkflowRun>(`/actions/runs/${job.run_id}`);
    if (run.status === "completed" && run.run_attempt === job.run_attempt) {
      await api.write("POST", `/actions/runs/${run.id}/rerun-failed-jobs`);
    }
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
      const checks = (await listChecks(commit, runs)).filter((check) => !old.some((run) => isOf(run, check)));
      // A run has no check for a job that waits on another, nor any at all when its workflow file is broken.
      const unseen = current.filter(
        (run) =>
          stateOf(run) === "pending" ||
          (stateOf(run) === "failed" && !checks.some((check) => isOf(run, check))),
      );
      const statuses = (await readStatuses(api, commit).catch(tolerate(404))) ?? [];
      return sumUp([...checks.map(toJob), ...statuses, ...unseen.map(runAsJob)]);
    },

    async rerun(job) {
      const [kind, id = ""] = job.id.split(":");
      if (kind !== "job" && kind !== "check") return false;
      const rerun = kind === "job" ? rerunJob(id) : api.write("POST", `/check-runs/${id}/rerequest`);
      return (await rerun.then(() => true, tolerate(403, 404, 422))) ?? false;
    },
  };
}
