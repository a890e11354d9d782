import type { Diagnosis } from "@nightloom/format";
import { type CheckResult, fail, ok, warn } from "../core/diagnose.ts";
import type { Forge } from "../core/forge.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import {
  archived,
  describeBase,
  issuesTurnedOff,
  missingBase,
  runServerChecks,
} from "../hosted/server-checks.ts";
import { spellingsOf } from "./gitlab-labels.ts";
import type { GitLabPeople } from "./gitlab-people.ts";
import type { Branch, Project } from "./wire.ts";

type Parts = Pick<Forge, "checks" | "defaultBranch" | "listQueued"> & {
  api: Api;
  people: GitLabPeople;
  path: string;
};

export function diagnoseGitLab(parts: Parts, label: string): Promise<Diagnosis[]> {
  return runServerChecks({
    rights: () => checkRights(parts),
    base: () => checkBase(parts),
    label: () => checkLabel(parts, label),
    account: () => checkAccount(parts),
  });
}

async function checkRights({ api, people, path }: Parts): Promise<CheckResult> {
  if ((await api.get<Project>("")).archived) return archived(path);
  const me = await people.me();
  if (!me)
    return fail(
      `there is no token for ${path}`,
      'set the variable that "tokenEnv" names to one with the scope api',
    );
  if (!(await people.isTrusted(me)))
    return fail(`${me} cannot work on ${path}`, "give it write permission: the Developer role");
  // Only access tokens can be asked for their scopes.
  const token = await api
    .get<{ scopes: string[] }>(`${api.root}/personal_access_tokens/self`)
    .catch(tolerate(400, 401, 403, 404));
  if (token && !token.scopes.includes("api"))
    return fail(`${me} cannot work on ${path}`, "use a token with the scope api");
  return ok(`${me} can write to ${path}`);
}

async function checkBase({ api, path, checks, defaultBranch }: Parts): Promise<CheckResult> {
  const base = await defaultBranch();
  const branch = await api
    .get<Branch>(`/repository/branches/${encodeURIComponent(base)}`)
    .catch(tolerate(404));
  if (!branch) return missingBase(path, base);
  const isOpen = !branch.protected || branch.developers_can_merge || branch.developers_can_push;
  const merging = isOpen ? "" : "; Developers may not merge into it, so `merge: auto` will not";
  return describeBase(base, await checks(branch.commit.id), merging);
}

async function checkLabel({ api, path, listQueued }: Parts, label: string): Promise<CheckResult> {
  if ((await api.get<Project>("")).issues_enabled === false) return issuesTurnedOff(path);
  if ((await spellingsOf(api, label)).length === 0)
    return warn(
      `${path} has no label ${label}, so nothing is queued`,
      'create it, or run "conductor queue NUMBER"',
    );
  return ok(`${(await listQueued(label)).issues.length} labelled ${label}`);
}

async function checkAccount({ people }: Parts): Promise<CheckResult> {
  const from = `merge requests come from ${await people.me()}, who by default can then neither approve them nor request changes`;
  if (!(await people.isPersonsToken())) return ok(from);
  return warn(
    from,
    "use a project access token, or that of a second account; a comment can hold a merge either way",
  );
}
