// Mistakes that no single key shows: names that must exist elsewhere in the file, and keys that clash.
import { FORGES, HOSTED_KINDS, isRemote } from "@nightloom/forge";
import { type Mistake, suggest } from "./mistakes.ts";
import type { Config } from "./resolve-config.ts";
import { checkPassEnv } from "./resolve-worker.ts";
import type { Settings } from "./schema.ts";
import { forgeKindOf } from "./sections/forge.ts";

const COUNCIL_ROLES = ["reviewer", "chair"];
const BUILT_IN_ROLES = ["builder", "reviewer", "chair", "scout", "planner", "documenter"];

export function checkReferences(settings: Settings, config: Config): Mistake[] {
  return [
    ...repeats("tiers", settings.tiers),
    ...repeats("repos", config.repos),
    ...checkPassEnv(settings),
    ...checkRoles(settings.roles, ["roles"], settings),
    ...settings.repos.flatMap((repo, at) => [
      ...checkRoles(repo.roles, ["repos", at, "roles"], settings),
      ...checkRepo(repo, config).map(([key, message]) => ({ path: ["repos", at, key], message })),
    ]),
  ];
}

function repeats(section: string, items: { name: string }[]): Mistake[] {
  const names = items.map(({ name }) => name.toLowerCase());
  return items.flatMap(({ name }, at) =>
    names.indexOf(name.toLowerCase()) < at
      ? [{ path: [section, at, "name"], message: `"${name}" is used twice; give each its own name` }]
      : [],
  );
}

function checkRoles(roles: Settings["roles"], above: PropertyKey[], { tiers, chains }: Settings): Mistake[] {
  const chainRoles = Object.values(chains).flatMap(({ steps }) => steps.flatMap((step) => step.role ?? []));
  const knownRoles = [...BUILT_IN_ROLES, ...chainRoles];
  const names = tiers.map(({ name }) => name);
  const rung = (tier: string): number => names.findIndex((name) => name.toLowerCase() === tier.toLowerCase());

  return Object.entries(roles).flatMap(([name, role]): Mistake[] => {
    const path = [...above, name];
    if (!knownRoles.includes(name)) return [{ path, message: `unknown role; ${suggest(name, knownRoles)}` }];
    if (!role) return [];
    if (role.agent && COUNCIL_ROLES.includes(name))
      return [{ path: [...path, "agent"], message: "the council calls its models itself; take agent out" }];
    if (!role.start) return [];
    const missing = [role.start, role.upTo, role.floor].find((tier) => tier !== undefined && rung(tier) < 0);
    if (missing)
      return [{ path, message: `no tier under "tiers" is called "${missing}"; ${suggest(missing, names)}` }];
    const { start, upTo = start, floor = start } = role;
    return rung(floor) <= rung(start) && rung(start) <= rung(upTo)
      ? []
      : [{ path, message: "floor, start and upTo must rise in that order; tiers are listed weakest first" }];
  });
}

function checkRepo(repo: Settings["repos"][number], config: Config): [key: string, message: string][] {
  const remote = isRemote(repo.url);
  const forge = forgeKindOf(repo);
  const trackers = config.repos.filter((other) => !other.tracker).map(({ name }) => name);
  const providers = Object.keys(config.providers ?? {});
  const stranger = config.providers && repo.providers?.find((name) => !providers.includes(name));

  const rules: [broken: unknown, key: string, message: string][] = [
    [!forge, "url", `add ${HOSTED_KINDS.map((kind) => `forge: ${kind}`).join(" or ")}`],
    [
      forge === "local" && remote,
      "url",
      `the local forge needs a folder; for a server, write forge: ${HOSTED_KINDS.join(" or ")}`,
    ],
    [
      forge !== "local" && !remote,
      "url",
      `write the repository's URL on ${forge}, or forge: local for a folder`,
    ],
    [
      /^https?:\/\/[^/@:]*:[^/@]*@/i.test(repo.url),
      "url",
      "take the password out, and name its variable in tokenEnv",
    ],
    [
      forge !== "local" && repo.issues,
      "issues",
      "only the local forge reads a folder of issues; remove this key",
    ],
    [forge === "local" && repo.apiUrl, "apiUrl", "the local forge has no API; remove this key"],
    [forge && !FORGES[forge].hasApps && repo.app, "app", "only GitHub has Apps; remove this key"],
    [repo.app && repo.tokenEnv, "tokenEnv", "an App makes its own tokens; keep either app or tokenEnv"],
    [forge === "local" && repo.tokenEnv, "tokenEnv", "the local forge needs no token; remove this key"],
    [
      repo.tracker && !trackers.includes(repo.tracker),
      "tracker",
      `name a repository that keeps its own issues; ${suggest(repo.tracker ?? "", trackers)}`,
    ],
    [stranger, "providers", `"${stranger}" is not under "providers"; ${suggest(stranger || "", providers)}`],
  ];
  return rules.flatMap(([broken, key, message]) => (broken ? [[key, message]] : []));
}
