import { ForgeError } from "../core/forge-error.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import { type Job, statusAsJob, sumUp, tailOf } from "../hosted/ci-jobs.ts";
import type { Ci } from "../hosted/dialect.ts";
import type { MergeRequest, Pipeline, Project } from "./wire.ts";

type WireJob = {
  id: number;
  name: string;
  status: string;
  allow_failure: boolean;
  failure_reason?: string;
  finished_at?: string | null;
  web_url: string;
  /** Of a job that starts another pipeline. */
  downstream_pipeline?: Pipeline | null;
};

type Status = WireJob & { pipeline_id: number; description?: string | null; target_url?: string | null };

/** The reasons of a failure that no change to the code can mend. */
const UNMENDABLE: Record<string, string> = {
  ci_quota_exceeded: "The namespace has no compute minutes left.",
  no_matching_runner: "No runner matches the job.",
  runner_unsupported: "The runner is too old for the job.",
  runner_system_failure: "The runner failed.",
  stuck_or_timeout_failure: "No runner took the job, or its runner went silent.",
  scheduler_failure: "GitLab could not schedule the job.",
  api_failure: "GitLab's API failed during the job.",
  user_blocked: "The account that started the pipeline is blocked.",
  insufficient_bridge_permissions: "The account may not start the downstream pipeline.",
  protected_environment_failure: "The account may not deploy to the job's environment.",
};

const ENDED = ["success", "failed", "canceled", "skipped", "manual", "scheduled"];
const MOST_DEPTH = 2;

function stateOf({ status, allow_failure }: WireJob, pipeline: Pipeline): Job["state"] {
  if (status === "success") return "passed";
  // A job that may fail says nothing of the commit by failing, or by never being started.
  if (status === "skipped" || (allow_failure && ENDED.includes(status))) return "skipped";
  if (status === "failed") return "failed";
  if (status === "canceled") return "cancelled";
  if (status === "manual" || status === "scheduled") return "waiting";
  // The jobs behind a manual one stay `created`.
  return ENDED.includes(pipeline.status) && status === "created" ? "skipped" : "running";
}

export function gitlabCi(api: Api): Ci {
  /** The newest of each branch and event. */
  async function readPipelines(commit: string): Promise<Pipeline[]> {
    const all = [
      ...(await api.list<Pipeline>("/pipelines", { sha: commit })),
      ...(await readMergedResults(commit)),
    ];
    const newest = new Map(all.sort((a, b) => a.id - b.id).map((one) => [`${one.ref} ${one.source}`, one]));
    return [...newest.values()];
  }

  /** A pipeline for merged results runs on a commit of GitLab's own, which has ours as a parent. */
  async function readMergedResults(commit: string): Promise<Pipeline[]> {
    const requests = await api
      .list<MergeRequest>(`/repository/commits/${commit}/merge_requests`)
      .catch(tolerate(404));
    const pipelines: Pipeline[] = [];
    for (const { iid } of requests?.filter(({ state }) => state === "opened") ?? []) {
      const { head_pipeline: pipeline } = await api.get<MergeRequest>(`/merge_requests/${iid}`);
      if (!pipeline?.ref.endsWith("/merge")) continue;
      const { parent_ids } = await api.get<{ parent_ids: string[] }>(`/repository/commits/${pipeline.sha}`);
      if (parent_ids.includes(commit)) pipelines.push(pipeline);
    }
    return pipelines;
  }

  async function readLog({ id }: WireJob): Promise<string> {
    const log = await api.text(`/jobs/${id}/trace`, "*/*").catch((error: unknown) => {
      if (error instanceof ForgeError && error.kind === "refused")
        return `The log cannot be read: ${error.message}`;
      throw error;
    });
    return tailOf(log.replace(/section_(?:start|end):\d+:[^\r\n]*\r/g, ""));
  }

  const toJob = (job: WireJob, pipeline: Pipeline, log: () => Promise<string>): Job => ({
    id: `job:${job.id}`,
    name: job.name,
    url: job.web_url,
    state: stateOf(job, pipeline),
    endedAt: Date.parse(job.finished_at ?? "") || undefined,
    explain: async () => ({ log: await log(), unmendable: UNMENDABLE[job.failure_reason ?? ""] }),
  });

  async function readJobs(pipeline: Pipeline, depth = 0): Promise<Job[]> {
    const own = await api.list<WireJob>(`/pipelines/${pipeline.id}/jobs`);
    const bridges = await api.list<WireJob>(`/pipelines/${pipeline.id}/bridges`);
    const jobs = own.map((job) => toJob(job, pipeline, () => readLog(job)));
    for (const bridge of bridges) {
      const child = bridge.downstream_pipeline;
      const isChild =
        child?.project_id === pipeline.project_id && depth < MOST_DEPTH && !bridge.allow_failure;
      const said = `The pipeline that it starts did not pass (${child?.web_url ?? bridge.failure_reason}).`;
      jobs.push(
        ...(isChild ? await readJobs(child, depth + 1) : [toJob(bridge, pipeline, async () => said)]),
      );
    }
    if (depth === 0) jobs.push(...(await readOutside(pipeline, [...own, ...bridges])));
    return jobs.length > 0 ? jobs : [asOneJob(pipeline)];
  }

  /** What other services have reported. GitLab lists it among the pipeline's own jobs. */
  async function readOutside({ id, sha }: Pipeline, own: WireJob[]): Promise<Job[]> {
    const known = new Set(own.map((job) => job.id));
    const words: Record<string, string> = { failed: "failure", canceled: "failure" };
    return (await api.list<Status>(`/repository/commits/${sha}/statuses`))
      .filter((status) => status.pipeline_id === id && !known.has(status.id) && !status.allow_failure)
      .map((status) =>
        statusAsJob(sha, { ...status, context: status.name, status: words[status.status] ?? status.status }),
      );
  }

  /** A pipeline has no jobs while it is being made, or when its file is broken. */
  function asOneJob(pipeline: Pipeline): Job {
    const whole = { ...pipeline, name: "pipeline", allow_failure: false };
    const job = toJob(whole, pipeline, async () => "");
    async function explain() {
      const { yaml_errors: log } = await api.get<{ yaml_errors?: string | null }>(
        `/pipelines/${pipeline.id}`,
      );
      return log ? { log } : { log: "", unmendable: `GitLab started no job; see ${pipeline.web_url}` };
    }
    return { ...job, id: `pipeline:${pipeline.id}`, explain };
  }

  return {
    async checks(commit) {
      const jobs = await readPipelines(commit)
        .then((pipelines) => Promise.all(pipelines.map((pipeline) => readJobs(pipeline))))
        .catch(tolerate(403));
      if (jobs) return sumUp(jobs.flat(), api.now());
      // It is 403 too where a project has CI/CD turned off.
      const { builds_access_level: access } = await api.get<Project>("");
      if (access === "disabled") return { kind: "none" };
      return {
        kind: "unreadable",
        detail: "the token may not see pipelines; give it the Developer role and the scope api",
      };
    },

    async rerun({ id }) {
      const [kind, number] = id.split(":");
      if (kind !== "job") return false;
      return (await api.write("POST", `/jobs/${number}/retry`).then(() => true, tolerate(403, 404))) ?? false;
    },
  };
}
