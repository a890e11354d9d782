import { type Api, tolerate } from "../hosted/api.ts";
import { type Job, readStatuses, sumUp, tailOf } from "../hosted/ci-jobs.ts";
import type { Ci } from "../hosted/dialect.ts";

type ActionsJob = { id: number; run_id: number; html_url?: string };

/** The end of a status's link, when the job ran on the forge's own Actions. Forgejo may add the attempt. */
const pageOf = (url: string | undefined): string | undefined =>
  /\/actions\/runs\/\d+\/jobs\/\d+(?=(?:\/attempt\/\d+)?$)/.exec(url ?? "")?.[0];

/** `pages` is the address of the repository's web pages. */
export function giteaCi(api: Api, pages: string): Ci {
  /** Gitea 1.25 lists runs only for the repository's owner, and older servers not at all. */
  async function findJob(commit: string, page: string): Promise<ActionsJob | undefined> {
    const runs = await api
      .list<{ id: number; html_url: string }>(
        "/actions/runs",
        { head_sha: commit },
        { field: "workflow_runs" },
      )
      .catch(tolerate(403, 404));
    const [runPage = "", place] = page.split("/jobs/");
    const run = runs?.find(({ html_url }) => html_url.endsWith(runPage));
    const jobs =
      run &&
      (await api
        .list<ActionsJob>(`/actions/runs/${run.id}/jobs`, {}, { field: "jobs" })
        .catch(tolerate(403, 404)));
    // Where jobs come without their links, a link's last number is the job's place in its run.
    return jobs?.find(({ html_url }, at) => (html_url ? pageOf(html_url) === page : String(at) === place));
  }

  async function readLog(commit: string, status: Job): ReturnType<Job["explain"]> {
    const page = pageOf(status.url);
    if (!page || status.state === "cancelled") return status.explain();
    const job = await findJob(commit, page);
    // The job's page gives the log of a public repository to anyone.
    const log = await api
      .text(job ? `/actions/jobs/${job.id}/logs` : `${pages}${page}/logs`, "text/plain")
      .catch(tolerate(401, 403, 404));
    const isLog = log !== undefined && !/^\s*<!doctype html/i.test(log);
    if (isLog) return { log: tailOf(log) };
    return { log: `${(await status.explain()).log}\n(The token may not read this job's log.)` };
  }

  return {
    async checks(commit) {
      const statuses = await readStatuses(api, commit);
      const jobs = statuses.map((status) => ({ ...status, explain: () => readLog(commit, status) }));
      return sumUp(jobs, api.now());
    },

    async rerun({ id, url }) {
      const [, commit = ""] = id.split(":");
      const page = pageOf(url);
      const job = page && (await findJob(commit, page));
      if (!job) return false;
      // A newer status means that an earlier call has already started it.
      if (!(await readStatuses(api, commit)).some((status) => status.id === id)) return true;
      // Servers before Gitea 1.26 do not have this.
      const rerun = api.write("POST", `/actions/runs/${job.run_id}/jobs/${job.id}/rerun`);
      return (await rerun.then(() => true, tolerate(400, 403, 404, 405))) ?? false;
    },
  };
}
