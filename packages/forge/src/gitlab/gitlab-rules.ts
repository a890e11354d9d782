import { matchesGlob } from "node:path";
import type { PullRules } from "../core/pull-request.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import type { Project } from "./wire.ts";

type PushRule = { reject_unsigned_commits?: boolean | null };
type Grant = { access_level: number | null; user_id?: number | null; group_id?: number | null };
type Protection = { name: string; push_access_levels: Grant[] };

/** In GitLab's patterns, `*` also crosses slashes. */
const matches = (pattern: string, branch: string): boolean =>
  matchesGlob(branch.replaceAll("/", ":"), pattern.replaceAll("/", ":"));

/** Push rules belong to the paid plans, and a Developer may not read every rule. */
export async function readRules(api: Api, ownLevel: number, branch: string): Promise<PullRules> {
  const project = await api.get<Project>("");
  const pushRule = await api.get<PushRule | null>("/push_rule").catch(tolerate(403, 404));
  const protections = await api.list<Protection>("/protected_branches").catch(tolerate(403, 404));

  // The most lenient of the rules that match decides. A grant to a person or a group may well be ours.
  const guards = protections?.filter(({ name }) => matches(name, branch)) ?? [];
  const mayPush = guards
    .flatMap(({ push_access_levels }) => push_access_levels)
    .some(
      ({ access_level: level, user_id, group_id }) => user_id || group_id || (level && level <= ownLevel),
    );
  const [guard] = guards;
  return {
    linearHistory: project.merge_method === "ff",
    ...(pushRule !== undefined && { signedCommits: Boolean(pushRule?.reject_unsigned_commits) }),
    ...(guard &&
      !mayPush && {
        refusal: `the protected branch ${guard.name} covers ${branch}; let the token's role push to it`,
      }),
    ...(project.archived && { refusal: "the project is archived; unarchive it" }),
  };
}
