import { type CheckResult, fail, ok, warn } from "../core/diagnose.ts";
import type { Forge } from "../core/forge.ts";
import { normalLabel } from "../core/labels.ts";
import type { PullRules } from "../core/pull-request.ts";
import { type Address, encodePath } from "./address.ts";
import { type Api, tolerate } from "./api.ts";
import type { Ci, IssueDialect, PeopleDialect, PullDialect, ReviewDialect } from "./dialect.ts";
import { hostedComments } from "./hosted-comments.ts";
import { hostedFeedback } from "./hosted-feedback.ts";
import { hostedIssues } from "./hosted-issues.ts";
import { hostedMerging } from "./hosted-merging.ts";
import { hostedPullRequests } from "./hosted-pull-requests.ts";
import { hostedReviews } from "./hosted-reviews.ts";
import { administers, knowPeople } from "./people.ts";
import { remember } from "./remember.ts";
import { archived, describeBase, issuesTurnedOff, missingBase, runServerChecks } from "./server-checks.ts";
import type { WireLabel, WireRepository } from "./wire.ts";

/** What a kind of server brings. */
type Server = {
  api: Api;
  address: Address;
  base: string | undefined;
  /** The token that is good now. */
  token(): Promise<string | undefined>;
  /** For each right that a token needs, a path at which creating something takes it. */
  rights: Record<string, string>;
  people: PeopleDialect;
  issues: IssueDialect;
  pulls: PullDialect;
  reviews: ReviewDialect;
  ci: Ci;
};

/** Puts a forge together from what GitHub and Gitea share and what one of them does its own way. */
export function hostedForge(server: Server): Forge {
  const { api, address } = server;
  const fullName = `${address.owner}/${address.name}`;
  const people = knowPeople(server.people, api.now);
  const conversation = hostedComments(api, people);
  const readRepository = remember(() => api.get<WireRepository>(""), api.now, 5000);
  const defaultBranch = async () => server.base ?? (await readRepository()).default_branch;
  const issues = hostedIssues(api, server.issues, people, fullName, isPersonsToken);
  const pulls = hostedPullRequests({ api, dialect: server.pulls, conversation, fullName, defaultBranch });
  const reviewing = { api, dialect: server.reviews, people, conversation };

  /** No forge says whether an account is a person's. One that administers the repository is taken to be. */
  async function isPersonsToken(): Promise<boolean> {
    const me = await people.me();
    if (me === undefined) return Boolean((await readRepository()).permissions?.admin);
    return !me.endsWith("[bot]") && administers(api, me);
  }

  async function readRules(base: string, branch: string): Promise<PullRules> {
    const repository = await readRepository();
    const rules = await server.pulls.readRules(base, branch);
    const allowsMerges = repository.allow_merge_commit ?? repository.allow_merge_commits;
    const onlyRebases = allowsMerges === false && repository.allow_squash_merge === false;
    return {
      ...rules,
      ...(onlyRebases && { linearHistory: true }),
      ...(repository.archived && { refusal: `${fullName} is archived; unarchive it` }),
    };
  }

  async function checkAccount(): Promise<CheckResult> {
    const me = await people.me();
    if (me?.endsWith("[bot]")) return ok(`pull requests come from ${me}`);
    // A maintainer may have only write permission, so this is said of any person's account.
    const detail = `pull requests come from ${me ?? "the token's owner"}, who can then neither approve them nor request changes`;
    if (!(await isPersonsToken())) return ok(detail);
    return warn(
      detail,
      "use the token of a second account, or on GitHub an App; a comment can hold a merge either way",
    );
  }

  async function findMissingRights(
    repository: WireRepository,
    me: string | undefined,
  ): Promise<string | undefined> {
    if (me && !(await people.isTrusted(me))) return "write permission on the repository";
    // A token may hold fewer rights than its user, and no API lists them. An empty request creates nothing,
    // but is refused for a missing right before it is refused for being empty.
    for (const [right, path] of Object.entries(server.rights)) {
      if (path === "/issues" && repository.has_issues === false) continue;
      const allowed = await api
        .write("POST", path, {})
        .catch(tolerate(400, 409, 422))
        .then(() => true, tolerate(403, 404));
      if (!allowed) return right;
    }
    return undefined;
  }

  async function checkRights(): Promise<CheckResult> {
    const repository = await api.get<WireRepository>("");
    if (repository.archived) return archived(fullName);
    if (!(await server.token())) return fail("there is no token", 'set the variable that "tokenEnv" names');
    const me = await people.me();
    const who = me ?? "the token";
    const missing = await findMissingRights(repository, me);
    if (missing) return fail(`${who} cannot work on ${fullName}`, `give it ${missing}`);
    // Fails here, and not at night, if the forge will not say who has write permission.
    await server.people.canWrite(address.owner);
    return ok(`${who} can write to ${fullName}`);
  }

  async function checkBase(): Promise<CheckResult> {
    const base = await defaultBranch();
    const branch = await api
      .get<{ commit: { sha?: string; id?: string } }>(`/branches/${encodePath(base)}`)
      .catch(tolerate(404));
    if (!branch) return missingBase(fullName, base);
    return describeBase(base, await server.ci.checks(branch.commit.sha ?? branch.commit.id ?? base));
  }

  async function checkLabel(label: string): Promise<CheckResult> {
    if ((await readRepository()).has_issues === false) return issuesTurnedOff(fullName);
    const queued = (await issues.listQueued(label)).issues.length;
    const exists =
      queued > 0 ||
      (await api.list<WireLabel>("/labels")).some(({ name }) => normalLabel(name) === normalLabel(label));
    if (exists) return ok(`${queued} labelled ${label}`);
    const remedy = `create it at ${address.site}/${fullName}/labels, or run "conductor queue NUMBER"`;
    return warn(`${fullName} has no label ${label}, so nothing is queued`, remedy);
  }

  return {
    ...issues,
    ...conversation,
    ...pulls,
    ...hostedMerging(api, server.pulls, people),
    ...hostedReviews({ ...reviewing, readDiff: pulls.readDiff }),
    ...hostedFeedback(reviewing),
    readAccount: remember(() => server.people.readAccount(), api.now, 3600_000),
    readBranchRules: remember(readRules, api.now, 60_000),
    ...server.ci,
    defaultBranch,

    async remote() {
      const token = address.overHttp ? await server.token() : undefined;
      return {
        url: address.cloneUrl,
        ...(token && { header: `Authorization: Basic ${btoa(`x-access-token:${token}`)}` }),
      };
    },

    diagnose: (label) =>
      runServerChecks({
        rights: checkRights,
        base: checkBase,
        label: () => checkLabel(label),
        account: checkAccount,
      }),
  };
}
