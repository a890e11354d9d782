// GitLab's API has no review as such. Ours is one note, and a thread for each finding.
import { parseDiff } from "@nightloom/git";
import { defuse } from "../core/defuse.ts";
import type { CodeHost } from "../core/forge.ts";
import type { InlineComment, PullRequest, Review } from "../core/pull-request.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import { bodyOf, reviewedCommit } from "../hosted/hosted-reviews.ts";
import { mark, readMark } from "../hosted/marks.ts";
import type { Notes } from "./gitlab-notes.ts";
import type { MergeRequest } from "./wire.ts";

export function gitlabReviews(
  api: Api,
  notes: Notes,
  readDiff: CodeHost["readDiff"],
): Pick<CodeHost, "findReview" | "upsertReview"> {
  /** Posts the findings that are new, and gives those that cannot stand beside their line. */
  async function postFindings(pull: PullRequest, { commit, comments }: Review): Promise<InlineComment[]> {
    if (comments.length === 0) return [];
    const on = `/merge_requests/${pull.number}` as const;
    const posted = new Set((await notes.findOurs(on, "finding")).map(({ body }) => readMark(body).key));
    const { diff_refs: commits } = await api.get<MergeRequest>(on);
    // After a later push, the lines of the diff are no longer those of the review.
    const files = commits?.head_sha === commit ? parseDiff(await readDiff(pull)) : [];
    const unplaced: InlineComment[] = [];
    for (const comment of comments) {
      const body = mark("finding", comment.key, defuse(comment.body));
      if (posted.has(readMark(body).key)) continue;
      const file = files.find(({ path }) => path === comment.path);
      const line = file?.lines.find((one) => "new" in one && one.new === comment.line);
      const position = line && {
        ...commits,
        position_type: "text",
        old_path: file?.oldPath ?? comment.path,
        new_path: comment.path,
        new_line: comment.line,
        // A line that the change leaves alone needs both of its numbers.
        ...("old" in line && { old_line: line.old }),
      };
      const thread =
        position && (await api.write("POST", `${on}/discussions`, { body, position }).catch(tolerate(400)));
      if (!thread) unplaced.push(comment);
    }
    return unplaced;
  }

  return {
    async findReview({ number }) {
      const [ours] = await notes.findOurs(`/merge_requests/${number}`, "review");
      return reviewedCommit(readMark(ours?.body).note);
    },

    async upsertReview(pull, review) {
      const on = `/merge_requests/${pull.number}` as const;
      const ours = await notes.findOurs(on, "review");
      if (ours.length === 1 && readMark(ours[0]?.body).key === readMark(bodyOf(review, [])).key) return;
      // The note comes last, since it says that the review is done.
      await notes.replace(on, ours, bodyOf(review, await postFindings(pull, review)));
    },
  };
}
