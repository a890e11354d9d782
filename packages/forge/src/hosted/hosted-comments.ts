import type { Tracker } from "../core/forge.ts";
import type { Comment } from "../core/issue.ts";
import { type Api, tolerate } from "./api.ts";
import { hasMark, mark, readMark } from "./marks.ts";
import type { People } from "./people.ts";
import { takeTurns } from "./take-turns.ts";
import type { WireComment } from "./wire.ts";

/** The conversation under an issue or a pull request. */
export type Conversation = Pick<Tracker, "listComments" | "upsertComment">;

export function hostedComments(api: Api, people: People): Conversation {
  const inTurn = takeTurns();
  const read = (number: number) => api.list<WireComment>(`/issues/${number}/comments`);

  const upsertComment = (number: number, key: string, text: string) =>
    inTurn(`${number} ${key}`, async () => {
      const body = mark("comment", key, text);
      const marked = (await read(number)).filter((comment) => hasMark(comment.body, "comment", key));
      const [first, ...repeats] = await people.keepOurs(marked);
      if (!first) await api.write("POST", `/issues/${number}/comments`, { body });
      else if (first.body !== body) await api.write("PATCH", `/issues/comments/${first.id}`, { body });
      // A write that timed out can still land after its repeat has looked for it.
      for (const { id } of repeats) await api.write("DELETE", `/issues/comments/${id}`).catch(tolerate(404));
    });

  return {
    upsertComment,
    listComments: async (number) => toComments(await read(number), people),
  };
}

/** Says of each comment who wrote it, and whether to listen. */
export async function toComments(comments: WireComment[], people: People): Promise<Comment[]> {
  const ours = new Set(await people.keepOurs(comments.filter(({ body }) => hasMark(body, "comment"))));
  return Promise.all(
    comments.map(async (comment) => ({
      id: String(comment.id),
      author: comment.user?.login ?? "ghost",
      body: readMark(comment.body).text,
      trusted: await people.isTrusted(comment.user?.login),
      ours: ours.has(comment),
      createdAt: Date.parse(comment.created_at),
      updatedAt: Date.parse(comment.updated_at),
      ...attachmentsOf(comment),
    })),
  );
}

/** Gitea lets a file be attached without a link in the text. */
export function attachmentsOf({ assets }: Pick<WireComment, "assets">): Pick<Comment, "attachments"> {
  return assets?.length ? { attachments: assets.map(({ browser_download_url: url }) => url) } : {};
}
