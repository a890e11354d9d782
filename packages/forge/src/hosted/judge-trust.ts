import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { QueuedIssue, Trust } from "../core/issue.ts";
import { normalLabel } from "../core/labels.ts";
import type { IssueDialect } from "./dialect.ts";
import type { People } from "./people.ts";
import { untilUpdated } from "./remember.ts";
import type { JudgedIssue } from "./wire.ts";

const TRUSTED: Trust = { kind: "trusted" };

/** Makes the judge of whether a person with write permission queued an issue, with the text that it has now. */
export function trustJudge(
  dialect: Pick<IssueDialect, "readEvents" | "readEdits">,
  people: People,
  now: () => number,
) {
  const readEvents = untilUpdated((issue: JudgedIssue) => dialect.readEvents(issue), now);
  const readEdits = untilUpdated((issue: JudgedIssue) => dialect.readEdits(issue), now);
  const queuedBodies = new LRUCache<string, string>({ max: 20_000 });

  /** Without a history, a body is trusted only if it was seen while the label was the issue's last change. */
  function isUnchanged(issue: JudgedIssue, queuedAt: number): boolean {
    const key = `${issue.number} ${queuedAt}`;
    const print = hash("sha256", issue.body ?? "");
    if (!queuedBodies.has(key) && Date.parse(issue.updated_at) <= queuedAt) queuedBodies.set(key, print);
    return queuedBodies.get(key) === print;
  }

  async function findQueuing(issue: JudgedIssue, label: string) {
    const events = await readEvents(issue);
    const last = events.findLastIndex(
      (event) => event.kind === "labelled" && normalLabel(event.label) === label,
    );
    // A label with no event came with the issue, as from a template.
    const { by, at } = events[last] ?? { by: issue.user, at: Date.parse(issue.created_at) };
    return { by, at, earlier: events.slice(0, Math.max(last, 0)), later: events.slice(last + 1) };
  }

  async function judge(
    issue: JudgedIssue,
    label: string,
    queued: Awaited<ReturnType<typeof findQueuing>>,
  ): Promise<Trust> {
    const again = `read the issue, then take "${label}" off and put it on again`;
    if (!(await people.isTrusted(queued.by?.login))) {
      const who = queued.by?.login ?? "a deleted account";
      return {
        kind: "queued-by-stranger",
        detail: `${who}, who has no write permission, set the label; ${again}`,
      };
    }

    const editors = queued.later.flatMap((event) => (event.kind === "retitled" ? [event.by?.login] : []));
    // Of people without write permission, only the author can edit the body.
    if (!(await people.isTrusted(issue.user?.login))) {
      const edits = await readEdits(issue);
      if (!edits && !isUnchanged(issue, queued.at)) {
        const detail = `a stranger's issue has changed since it was queued, and the forge does not say how; ${again}`;
        return { kind: "edited-by-stranger", detail };
      }
      // An edit in the label's own second may have come after it.
      editors.push(...(edits ?? []).filter(({ at }) => at >= queued.at).map(({ login }) => login));
    }
    for (const login of new Set(editors)) {
      if (await people.isTrusted(login)) continue;
      const detail = `${login ?? "a deleted account"}, who has no write permission, edited the issue after it was queued; ${again}`;
      return { kind: "edited-by-stranger", detail };
    }
    return TRUSTED;
  }

  return async (issue: JudgedIssue, label: string): Promise<Pick<QueuedIssue, "trust" | "queued">> => {
    const queuing = await findQueuing(issue, label);
    const { at, earlier } = queuing;
    const after = earlier.flatMap((event) => (event.kind === "commented" && event.at === at ? event.id : []));
    return { trust: await judge(issue, label, queuing), queued: { at, after } };
  };
}
