import { UsageError } from "@nightloom/cli";
import { type ForgeOptions, openForge } from "@nightloom/forge";
import {
  type Change,
  type ReviewResult,
  readReviewNotes,
  renderComment,
  renderMarkdown,
  standingFindings,
} from "@nightloom/review";
import type { Place } from "./open-council.ts";
import type { ReviewFlags } from "./options.ts";

/** A pull request under review. It is only ever read through the forge's API: none of it is checked out or run. */
export type PullUnderReview = { read(): Promise<Change>; post(result: ReviewResult): Promise<string> };

const TOKENS = { github: ["GITHUB_TOKEN", "GH_TOKEN"], gitea: ["GITEA_TOKEN"] };

function locate({ repo, origin }: Place, flags: ReviewFlags): ForgeOptions {
  const { env } = process;
  const workflow =
    env.GITHUB_REPOSITORY && `${env.GITHUB_SERVER_URL ?? "https://github.com"}/${env.GITHUB_REPOSITORY}`;
  const named = flags.repo?.replace(/^[\w-]+\/[\w.-]+$/, "https://github.com/$&");
  const url =
    (repo?.forge === "local" ? undefined : repo?.url) ?? (repo ? undefined : named) ?? workflow ?? origin;
  if (!url) throw new UsageError("--pr needs a repository on GitHub or Gitea; name it with --repo URL");

  const configured = repo?.forge === "local" ? undefined : repo?.forge;
  const isGitHub = url === workflow || /[/@]github\.com[/:]/i.test(url);
  // A token is never sent to a host on a guess.
  const kind = flags.forge ?? configured ?? (isGitHub ? "github" : undefined);
  if (!kind)
    throw new UsageError("--pr: this repository is not on github.com; add --forge gitea or --forge github");
  const variables = repo?.tokenEnv ? [repo.tokenEnv] : TOKENS[kind];
  const token = variables.map((name) => env[name]?.trim()).find(Boolean);
  if (flags.post && !token)
    throw new UsageError(`--post needs a token that may write reviews; set ${variables[0]}`);
  return { kind, url, token, apiUrl: repo?.apiUrl ?? (url === workflow ? env.GITHUB_API_URL : undefined) };
}

export async function openPullRequest(
  number: number,
  place: Place,
  flags: ReviewFlags,
): Promise<PullUnderReview> {
  const forge = await openForge(locate(place, flags));
  const pull = await forge.getPullRequest(number);
  if (!pull)
    throw new UsageError(`there is no pull request #${number} there; check the number, --repo and the token`);
  return {
    read: async () => ({
      subject: `pull request #${number} at ${pull.head.slice(0, 10)}`,
      diff: await forge.readDiff(pull),
      task: `${pull.title}\n\n${pull.body}`.trim(),
      readFile: (path) => forge.readFile(pull.head, path),
      notes: await readReviewNotes((path) => forge.readFile(pull.base, path)),
    }),
    async post(result) {
      const comments = standingFindings(result).map((finding) => ({
        // A later review words the same fault differently, and lines move; the code that it points at stays.
        key: `${finding.file}:${finding.excerpt.findLast((line) => line.number === finding.line)?.text.trim() ?? finding.line}`,
        path: finding.file,
        line: finding.line,
        body: renderComment(finding, result),
      }));
      const byKey = Map.groupBy(comments, ({ key }) => key).values();
      const merged = [...byKey].flatMap((same) =>
        same
          .slice(0, 1)
          .map((first) => ({ ...first, body: same.map(({ body }) => body).join("\n\n---\n\n") })),
      );
      await forge.upsertReview(pull, { commit: pull.head, body: renderMarkdown(result), comments: merged });
      return pull.url;
    },
  };
}
