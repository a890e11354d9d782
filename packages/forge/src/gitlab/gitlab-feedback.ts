// What others say on a merge request, and our answers.
import type { CodeHost } from "../core/forge.ts";
import type { Feedback, InlinePlace, PullRequest } from "../core/pull-request.ts";
import { quoteRemark } from "../core/remarks.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import { hasMark, mark } from "../hosted/marks.ts";
import type { People } from "../hosted/people.ts";
import { feedbackInThread, toFeedback } from "../hosted/read-remarks.ts";
import { remember } from "../hosted/remember.ts";
import type { Notes } from "./gitlab-notes.ts";
import { hunkUpTo } from "./hunk.ts";
import { type Discussion, type Note, type Position, toComment } from "./wire.ts";

type Comparison = { diffs: { new_path: string; diff: string }[] };

const APPROVED = "approved this merge request";

/** Notes of a review that has not been sent are drafts, which this list never holds. */
const listDiscussions = (api: Api, { number }: PullRequest): Promise<Discussion[]> =>
  api.list<Discussion>(`/merge_requests/${number}/discussions`, {}, { untilEmpty: true });

export function gitlabFeedback(
  api: Api,
  people: People,
  notes: Notes,
): Pick<CodeHost, "listFeedback" | "reply"> {
  const readHunk = remember(async (position: Position) => {
    const range = { from: position.base_sha, to: position.head_sha, straight: "true" };
    const comparison = await api.get<Comparison>("/repository/compare", range).catch(tolerate(404));
    return hunkUpTo(
      comparison?.diffs.find((file) => file.new_path === position.new_path)?.diff ?? "",
      position,
    );
  }, api.now);

  async function placeOf(
    thread: string,
    position: Position,
    head: string,
  ): Promise<Omit<InlinePlace, "above">> {
    const side = position.old_line && !position.new_line ? "old" : "new";
    const line = position[`${side}_line`] ?? undefined;
    const startLine = position.line_range?.start?.[`${side}_line`];
    return {
      thread,
      path: position[`${side}_path`],
      side,
      line,
      ...(startLine && startLine !== line && { startLine }),
      // GitLab moves a note to each new head in which its line is unchanged.
      ...(position.head_sha !== head && { outdated: true }),
      hunk: line ? await readHunk(position) : "",
    };
  }

  async function readApproval(note: Note, bots: string[]): Promise<Feedback[]> {
    const approval = await toFeedback(people, "note", { ...toComment(note), body: "" }, bots);
    return approval ? [{ ...approval, approves: true }] : [];
  }

  async function readDiscussion(
    { id, notes: all }: Discussion,
    head: string,
    bots: string[],
  ): Promise<Feedback[]> {
    const [first] = all;
    if (first?.system && first.body === APPROVED) return readApproval(first, bots);
    const comments = await notes.said(all);
    const entries = await feedbackInThread(people, comments, (one) => toFeedback(people, "note", one, bots));
    const remarks: Feedback[] = [];
    for (const { comment, feedback, above } of entries) {
      if (all.find((note) => note.id === comment.id)?.resolved) continue;
      const place = first?.position && (await placeOf(id, first.position, head));
      remarks.push(place ? { ...feedback, inline: { ...place, above } } : feedback);
    }
    return remarks;
  }

  return {
    async listFeedback(pull, bots = []) {
      const discussions = await listDiscussions(api, pull);
      const remarks = await Promise.all(discussions.map((one) => readDiscussion(one, pull.head, bots)));
      return remarks.flat().sort((a, b) => a.createdAt - b.createdAt);
    },

    async reply(pull, to, key, body) {
      const on = `/merge_requests/${pull.number}` as const;
      const thread = (await listDiscussions(api, pull)).find((one) =>
        one.notes.some(({ id }) => `note-${id}` === to.id),
      );
      // A reply would make a thread of a plain comment, and an open thread can block the merge.
      if (!thread || thread.individual_note) return notes.write(on, key, `${quoteRemark(to)}\n\n${body}`);
      const earlier = thread.notes.map(toComment).filter((note) => hasMark(note.body, "answer", key));
      if ((await people.keepOurs(earlier)).length > 0) return;
      await api.write("POST", `${on}/discussions/${thread.id}/notes`, { body: mark("answer", key, body) });
    },
  };
}
