import type { Diagnosis } from "@nightloom/format";
import { type Finding, runCheck } from "../core/diagnose.ts";
import type { Forge } from "../core/forge.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import { spellingsOf } from "./gitlab-labels.ts";
import type { GitLabPeople } from "./gitlab-people.ts";
import type { Branch, Project } from "./wire.ts";

type Parts = Pick<Forge, "checks" | "defaultBranch" | "listQueued"> & {
  api: Api;
  people: GitLabPeople;
  path: string;
};

const fail = (detail: string, remedy: string): Finding => ({ status: "fail", detail, remedy });
const warn = (detail: string, remedy: string): Finding => ({ status: "warn", detail, remedy });

export async function diagnoseGitLab(parts: Parts, label: string): Promise<Diagnosis[]> {
  const rights = await runCheck("forge rights", () => checkRights(parts));
  if (rights.status === "fail") return [rights];
  return [
    rights,
    await runCheck("base branch", () => checkBase(parts)),
    await runCheck("queue label", () => checkLabel(parts, label)),
    await runCheck("forge account", () => checkAccount(parts)),
  ];
}

async function checkRights({ api, people, path }: Parts): Promise<Finding> {
  if ((await api.get<Project>("")).archived) return fail(`${path} is archived`, "unarchive it");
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
  return { status: "ok", detail: `${me} can write to ${path}` };
}

async function checkBase({ api, path, checks, defaultBranch }: Parts): Promise<Finding> {
  const base = await defaultBranch();
  const branch = await api
    .get<Branch>(`/repository/branches/${encodeURIComponent(base)}`)
    .catch(tolerate(404));
  if (!branch) return fail(`${path} has no branch ${base}`, 'push a first commit, or correct "base"');
  const ci = await checks(branch.commit.id);
  if (ci.kind === "unreadable") {
    const [detail, remedy = ""] = ci.detail.split("; ");
    return warn(`${base}, but ${detail}`, remedy);
  }
  const isOpen = !branch.protected || branch.developers_can_merge || branch.developers_can_push;
  const merging = isOpen ? "" : "; Developers may not merge into it, so `merge: auto` will not";
  return {
    status: "ok",
    detail: `${base}, ${ci.kind === "none" ? "with no CI" : `whose CI is readable (${ci.kind})`}${merging}`,
  };
}

async function checkLabel({ api, path, listQueued }: Parts, label: string): Promise<Finding> {
  if ((await api.get<Project>("")).issues_enabled === false)
    return warn(`${path} has its issues turned off`, 'turn them on, or name a "tracker"');
  if ((await spellingsOf(api, label)).length === 0)
    return warn(
      `${path} has no label ${label}, so nothing is queued`,
      'create it, or run "conductor queue NUMBER"',
    );
  return { status: "ok", detail: `${(await listQueued(label)).issues.length} labelled ${label}` };
}

async function checkAccount({ people }: Parts): Promise<Finding> {
  const from = `merge requests come from ${await people.me()}, who by default can then neither approve them nor request changes`;
  if (!(await people.isPersonsToken())) return { status: "ok", detail: from };
  return warn(
    from,
    "use a project access token, or that of a second account; a comment can hold a merge either way",
  );
}
