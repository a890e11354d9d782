// What to do about an open pull request, from what is known of it.
import type { Checks } from "@nightloom/forge";
import type { Run } from "@nightloom/runs";
import type { Limits, RepoSettings } from "../site.ts";
import { planRound } from "../text/review-round.ts";
import { afterFailedCi, ciNote } from "./ci-move.ts";
import { askedKey, followUp, needsPerson, type PullMove } from "./move.ts";
import { failsOwnChecks, whyUnproven } from "./proof-bars.ts";
import type { BaseFacts } from "./read-branch.ts";
import { type Conversation, doneKey, type Remark } from "./remarks.ts";

export type PullFacts = {
  checks: Checks;
  conversation: Conversation;
  base: BaseFacts;
  altersChecks?: string[];
  draft: boolean;
  now: number;
};

const BOT_ROUND = "bot-round:";
const GO_AHEAD = "`/nightloom merge` lets it go ahead";

export function nextMove(
  run: Run,
  facts: PullFacts,
  settings: Pick<RepoSettings, "merge" | "ciGraceSeconds"> & Pick<Limits, "followUps">,
): PullMove {
  const { head } = run.work;
  const isNew = (key: string): boolean => !run.handled.includes(key);

  const conflict = `conflict:${head}:${facts.base.commit}`;
  if (facts.base.relation === "conflicts" && isNew(conflict))
    return {
      ...followUp("conflict", "It conflicts with the base.", [conflict]),
      baseCommit: facts.base.commit,
    };

  const stale = `stale:${head}:${facts.base.commit}`;
  if (facts.base.relation === "stale" && isNew(stale))
    return {
      ...followUp("update", "Its commits are being made again on the base.", [stale]),
      baseCommit: facts.base.commit,
    };

  const carried = `carried:${head}:${facts.base.commit}`;
  if (run.stack && facts.base.relation === "behind" && isNew(carried))
    return {
      ...followUp("update", "It takes in new commits of the pull request under it.", [carried]),
      baseCommit: facts.base.commit,
    };

  const { requests } = facts.conversation;
  // A bot's rounds that change nothing cost money too, and its last word must not fail the run.
  const botRounds = run.handled.filter((key) => key.startsWith(BOT_ROUND)).length;
  const hearsBots = Math.max(botRounds, run.used.followUps) < settings.followUps;
  if (requests.some(({ bot }) => !bot || hearsBots)) return startRound(run, requests);

  if (facts.checks.kind === "failed") return afterFailedCi(run, facts.checks.jobs);
  if (requests.length > 0 && !facts.conversation.release)
    return {
      kind: "wait",
      note: "A review bot has more to say, and no follow-up is left for it (limits.followUps).",
    };
  if (settings.merge === "auto") return towardsMerge(run, facts, settings.ciGraceSeconds);
  return { kind: "wait", note: ciNote(facts.checks) };
}

function startRound({ work, handled }: Run, requests: Remark[]): PullMove {
  const { request, threads, taken } = planRound(requests);
  const kind = taken.some(({ bot }) => !bot) ? `remark:${work.head}` : `${BOT_ROUND}${handled.length}`;
  return {
    ...followUp("comments", "It has review comments.", [...taken.map(doneKey), kind], request),
    threads,
  };
}

function towardsMerge(
  run: Run,
  { checks, conversation, base, altersChecks = [], draft, now }: PullFacts,
  graceSeconds: number,
): PullMove {
  const { head, shipped } = run.work;
  const { heldBy, release, unsorted } = conversation;
  const bars: [unknown, string][] = [
    [draft || run.status.kind !== "ready", "it is a draft"],
    [run.pullRequest?.weakensTests, "it deletes or skips a test"],
    [altersChecks.length > 0, `it alters what the checks run (${altersChecks[0]})`],
    [base.relation === "stale", "its history does not fit the base"],
    [!run.task.chain.steps.some(({ kind }) => kind === "review"), "its chain has no review"],
    [run.work.reviews.at(-1)?.unread?.length, "no reviewer read some of its files"],
    [base.relation === "conflicts", "it conflicts with the base"],
    [heldBy, `${heldBy} has asked to wait; ${GO_AHEAD}`],
    [run.handled.includes(askedKey(head)), "a change that a person asked for was not made"],
    [unsorted.length > 0, "it has comments that are not read yet"],
    [
      run.handled.includes(`remark:${head}`) && !release,
      `a reviewer's comment has led to no change; ${GO_AHEAD}`,
    ],
  ];
  const bar = bars.find(([applies]) => applies);
  if (bar) return needsPerson(bar[1]);
  // A stack merges from the bottom up.
  if (run.stack) return { kind: "wait", note: ciNote(checks) };

  if (shipped !== head) {
    const key = `verify:${head}`;
    if (run.handled.includes(key)) return needsPerson("its last commit has no ship verdict");
    return followUp("verify", "It has changed since its review.", [key]);
  }
  const unproven = whyUnproven(run);
  if (unproven) return needsPerson(unproven);
  if (checks.kind === "pending") return { kind: "wait", note: ciNote(checks) };
  const pushedAt = run.pullRequest?.pushedAt ?? 0;
  const graceEnds = pushedAt + graceSeconds * 1000;
  // One quick job may pass before the others have appeared. A push well ahead is from before the clock was set back.
  if (now < graceEnds && pushedAt < now + 60_000) return { kind: "wait", until: graceEnds };
  if (checks.kind === "skipped") return needsPerson("every CI job was skipped");
  if (checks.kind === "unreadable") return needsPerson(checks.detail);
  if (base.relation === "behind") {
    const reason = "It is being brought up to date with the base, to be merged.";
    return { ...followUp("update", reason, []), baseCommit: base.commit };
  }
  if (failsOwnChecks(run)) return needsPerson("a check fails on it");
  return checks.kind === "passed" || run.work.checks.some((check) => check.head === head)
    ? { kind: "merge" }
    : needsPerson("no check and no CI has run on it");
}
