import type { Forge, HostedOptions } from "../core/forge.ts";
import { cleanToken } from "../hosted/address.ts";
import { download } from "../hosted/download.ts";
import { remember } from "../hosted/remember.ts";
import { gitlabApi } from "./gitlab-api.ts";
import { gitlabCi } from "./gitlab-ci.ts";
import { diagnoseGitLab } from "./gitlab-diagnose.ts";
import { gitlabFeedback } from "./gitlab-feedback.ts";
import { gitlabIssues } from "./gitlab-issues.ts";
import { gitlabMergeRequests } from "./gitlab-merge-requests.ts";
import { gitlabMerging } from "./gitlab-merging.ts";
import { gitlabNotes } from "./gitlab-notes.ts";
import { gitlabPeople } from "./gitlab-people.ts";
import { gitlabReviews } from "./gitlab-reviews.ts";
import { readRules } from "./gitlab-rules.ts";
import { parseProjectAddress } from "./project-address.ts";
import type { Project } from "./wire.ts";

const UPLOAD = /\/uploads\/[0-9a-f]{10,32}\/[^/]+$/;

/** A project on gitlab.com or on a self-managed server. */
export function openGitLabForge({
  url,
  apiUrl,
  base,
  timeoutMs,
  now = Date.now,
  ...options
}: HostedOptions): Forge {
  const address = parseProjectAddress(url, apiUrl);
  const { path } = address;
  const token = cleanToken(options.token);
  const api = gitlabApi(address, { token, timeoutMs, now });
  const readProject = remember(() => api.get<Project>(""), now, 5000);
  const people = gitlabPeople(api, token !== undefined);
  const notes = gitlabNotes(api, people, readProject);
  const mergeRequests = gitlabMergeRequests(api, path, notes);
  const recallRules = remember(
    async (source: string) => readRules(api, await people.ownLevel(), source),
    now,
    60_000,
  );

  const forge: Forge = {
    ...gitlabIssues({ api, path, people, notes, readProject }),
    ...mergeRequests,
    ...gitlabFeedback(api, people, notes),
    ...gitlabReviews(api, notes, mergeRequests.readDiff),
    ...gitlabMerging(api, people, notes),
    ...gitlabCi(api),
    readAccount: people.readAccount,
    readBranchRules: (_target, source) => recallRules(source),
    // An empty project has no default branch yet.
    defaultBranch: async () => base ?? (await readProject()).default_branch ?? "main",
    diagnose: (label) => diagnoseGitLab({ ...forge, api, people, path }, label),

    async remote() {
      const header = token && address.overHttp && `Authorization: Basic ${btoa(`oauth2:${token}`)}`;
      return { url: address.cloneUrl, ...(header && { header }) };
    },

    // The pages take no token, so the file is asked of the API, and only among this project's uploads.
    async readAttachment(_number, link, mostBytes) {
      const named = URL.parse(link, address.site);
      const upload = named?.origin === new URL(address.site).origin && UPLOAD.exec(named.pathname)?.[0];
      if (!upload) return { kind: "elsewhere" };
      const file = new URL(`${address.root}/projects/${encodeURIComponent(path)}${upload}`);
      return download(file, token && `Bearer ${token}`, mostBytes);
    },
  };
  return forge;
}
