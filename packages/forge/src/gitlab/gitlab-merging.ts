import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { CodeHost } from "../core/forge.ts";
import { ForgeError } from "../core/forge-error.ts";
import type { MergeOutcome, MergeState } from "../core/pull-request.ts";
import { settleMerge } from "../core/settle-merge.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import type { People } from "../hosted/people.ts";
import { toPullRequest } from "./gitlab-merge-requests.ts";
import type { Notes } from "./gitlab-notes.ts";
import { findMergeBlocker } from "./merge-blocker.ts";
import type { Branch, MergeRequest, Project, User } from "./wire.ts";

type Merging = Pick<CodeHost, "merge" | "readMergeState" | "leaveQueue">;

const UNDECIDED = ["unchecked", "checking", "preparing", "approvals_syncing"];
const WAITS_MS = [300, 1000, 3000];
const ON_TRAIN = ["idle", "fresh", "stale", "merging"];
const REMOVED = /^removed this merge request from the merge train(?: because (.*))?/s;

export function gitlabMerging(api: Api, people: People, notes: Notes): Merging {
  const read = (number: number) => api.get<MergeRequest>(`/merge_requests/${number}`);

  /** GitLab works out whether it can merge only once it is asked, in the background. */
  async function readDecided(number: number, [wait, ...later] = WAITS_MS): Promise<MergeRequest> {
    const request = await read(number);
    const isUndecided = request.state === "opened" && UNDECIDED.includes(request.detailed_merge_status ?? "");
    if (!isUndecided && request.state !== "locked") return request;
    if (!wait) throw new ForgeError("unavailable", `GitLab is still checking ${request.web_url}`);
    await sleep(wait);
    return readDecided(number, later);
  }

  async function readFacts(request: MergeRequest) {
    const project = await api.get<Project>("");
    const target = await api
      .get<Branch>(`/repository/branches/${encodeURIComponent(request.target_branch)}`)
      .catch(tolerate(404));
    // Only the paid plans refuse to merge over a request for changes.
    const reviewers = await api.get<{ user: User; state: string }[]>(
      `/merge_requests/${request.iid}/reviewers`,
    );
    const objectors: string[] = [];
    for (const { user, state } of reviewers)
      if (state === "requested_changes" && (await people.isTrusted(user.username)))
        objectors.push(user.username);
    return { request, project, target, objectors };
  }

  async function isOnTrain(number: number): Promise<boolean> {
    const car = await api
      .get<{ status: string }>(`/merge_trains/merge_requests/${number}`)
      .catch(tolerate(403, 404));
    return ON_TRAIN.includes(car?.status ?? "");
  }

  async function readTrain(number: number): Promise<Omit<MergeState, "stamp">> {
    const all = await notes.list(`/merge_requests/${number}`);
    const last = all.findLast(({ system, body }) => system && REMOVED.test(body));
    const reason = REMOVED.exec(last?.body ?? "")?.[1] ?? "a person took it off the merge train";
    return { queued: await isOnTrain(number), ...(last && { removal: { id: String(last.id), reason } }) };
  }

  async function send(number: number, byTrain: boolean, fields: { sha: string }): Promise<MergeOutcome> {
    if (byTrain) {
      await api.write("POST", `/merge_trains/merge_requests/${number}`, fields);
      return { kind: "queued" };
    }
    const { state, web_url } = await api.write<MergeRequest>(
      "PUT",
      `/merge_requests/${number}/merge`,
      fields,
    );
    if (state === "merged") return { kind: "merged" };
    throw new ForgeError("unavailable", `GitLab has not finished merging ${web_url}`);
  }

  return {
    async readMergeState({ number }) {
      const { request, project, target, objectors } = await readFacts(await read(number));
      const { sha, detailed_merge_status, updated_at } = request;
      const facts = [
        sha,
        detailed_merge_status,
        updated_at,
        project.merge_method,
        project.squash_option,
        target,
        objectors,
      ];
      const stamp = hash("sha256", JSON.stringify(facts)).slice(0, 16);
      return { stamp, queued: false, ...(project.merge_trains_enabled && (await readTrain(number))) };
    },

    async leaveQueue({ number }) {
      if (await isOnTrain(number))
        await api.write("POST", `/merge_requests/${number}/cancel_merge_when_pipeline_succeeds`);
    },

    async merge({ number }, { commit, method }) {
      const request = await readDecided(number);
      const settled = settleMerge(toPullRequest(request), commit);
      if (settled) return settled;
      const { target, ...facts } = await readFacts(request);
      if (!target)
        return { kind: "refused", reason: "not-allowed", detail: `${request.target_branch} is gone` };
      const byTrain = Boolean(facts.project.merge_trains_enabled);
      if (byTrain && (await isOnTrain(number))) return { kind: "queued" };
      const blocker = findMergeBlocker({ ...facts, target, method });
      if (blocker) return blocker;
      try {
        return await send(number, byTrain, { sha: commit, ...(method && { squash: method === "squash" }) });
      } catch (error) {
        // Here 401 means that the account may not merge, and not that its token is bad.
        tolerate(400, 401, 403, 405, 406, 409, 422)(error);
        const { status, message } = error as ForgeError;
        const now = await read(number);
        const detail = status === 401 ? `the token's account may not merge into ${target.name}` : message;
        const reason = now.has_conflicts ? "conflict" : "not-allowed";
        return settleMerge(toPullRequest(now), commit) ?? { kind: "refused", reason, detail };
      }
    },
  };
}
