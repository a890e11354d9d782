import type { Comment, PullRequest, Queue, QueuedIssue } from "@nightloom/forge";
import { catchForgeError } from "../catch-forge-error.ts";
import type { Problem } from "../cluster/cluster.ts";
import { labelValues, QUEUE_LABEL } from "../labels.ts";
import type { IssueHome, Repo } from "../site.ts";

/** A queued issue and the repository that its work goes to; or why it has none, or cannot be read. */
export type Listed = { repo: Repo; number: number } & (
  | { kind: "issue"; issue: QueuedIssue }
  | { kind: "unroutable" | "broken"; title: string; problem: string }
);

/** What the forges said in one pass. */
export type ForgeSnapshot = {
  listed: Listed[];
  /** Our open pull requests, for each repository whose forge and tracker both answered. */
  pulls: Map<Repo, PullRequest[]>;
  problems: Problem[];
  /** Reads an issue's comments at most once a pass. */
  comments(tracker: IssueHome, issue: number): Promise<Comment[] | { unreadable: string }>;
};

export async function readForges(repos: Repo[]): Promise<ForgeSnapshot> {
  const queues = new Map<IssueHome, Queue>();
  const read = new Map<string, ReturnType<ForgeSnapshot["comments"]>>();
  const snapshot: ForgeSnapshot = {
    listed: [],
    pulls: new Map(),
    problems: [],
    comments(tracker, issue) {
      const key = `${tracker.name}#${issue}`;
      const comments = read.get(key) ?? readComments(queues.get(tracker) ?? tracker.forge, issue);
      read.set(key, comments);
      return comments;
    },
  };

  /** A forge that is down delays its own work and no other. */
  const orReport = <T>(name: string, asking: Promise<T>): Promise<T | undefined> =>
    catchForgeError(asking, (error): undefined => {
      snapshot.problems.push({ message: `${name}: ${error.message}`, error: { badInput: error.badInput } });
    });

  for (const [tracker, sharing] of Map.groupBy(repos, (repo) => repo.tracker)) {
    const queue = await orReport(tracker.name, tracker.forge.listQueued(QUEUE_LABEL));
    const [first] = sharing;
    if (!queue || !first) continue;
    queues.set(tracker, queue);
    for (const repo of sharing) {
      const pulls = await orReport(repo.name, repo.forge.listOpenPullRequests());
      if (pulls) snapshot.pulls.set(repo, pulls);
    }
    for (const issue of queue.issues) snapshot.listed.push(route(issue, first, sharing));
    for (const { number, file, message } of queue.broken) {
      if (number === undefined) snapshot.problems.push({ message });
      else snapshot.listed.push({ kind: "broken", repo: first, number, title: file, problem: message });
    }
  }
  return snapshot;
}

/** The conductor's own comments may quote a model, so they are not trusted. */
export function readComments(
  source: Pick<Queue, "listComments">,
  issue: number,
): ReturnType<ForgeSnapshot["comments"]> {
  const asking = source
    .listComments(issue)
    .then((all) => all.map((comment) => ({ ...comment, trusted: comment.trusted && !comment.ours })));
  return catchForgeError(asking, ({ message }) => ({ unreadable: message }));
}

/** Finds an issue's repository among those that share a tracker with `home`. */
export function route(issue: QueuedIssue, home: Repo, repos: Repo[]): Listed {
  const sharing = repos.filter(({ tracker }) => tracker === home.tracker);
  const named = labelValues(issue.labels, "repo");
  const wanted = named[0] ?? home.tracker.unlabelled?.toLowerCase();
  const repo = sharing.find(({ name }) => name.toLowerCase() === wanted);
  if (repo && named.length <= 1) return { kind: "issue", repo, number: issue.number, issue };

  const has = named.length === 0 ? "no repo: label" : named.map((name) => `repo:${name}`).join(" and ");
  const problem = `It has ${has}. Give it exactly one of ${sharing.map(({ name }) => `repo:${name}`).join(", ")}.`;
  return { kind: "unroutable", repo: home, number: issue.number, title: issue.title, problem };
}
