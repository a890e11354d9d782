// Rewrites each run of format 1, whose fields were flat, with a status, an agenda and work.
// A migration must mean the same for ever, so this imports nothing that may change.
import type { Kysely } from "kysely";
import type { Migration } from "../core/database.ts";
import type { RunRow, RunTables } from "./tables.ts";

// biome-ignore lint/suspicious/noExplicitAny: stored JSON of a format that has no type any more
type Stored = Record<string, any>;

const PAGE = 200;

function statusOf(row: RunRow, old: Stored): Stored {
  const { cause, reason, wakeAt, pullRequest } = old;
  switch (row.state) {
    case "running":
      return old.machine ? { kind: "running", conductor: "" } : { kind: "queued" };
    case "parked": {
      const isNew = row.issue === 0 && !old.machine;
      return { kind: "parked", cause: isNew ? "new" : cause, reason, wakeAt: wakeAt || undefined };
    }
    case "draft":
      return { kind: cause === "undecided" ? "undecided" : "given-up", reason };
    case "done":
      if (pullRequest && pullRequest.state !== "open")
        return { kind: "done", cause: pullRequest.state, reason };
      if (cause === "answered") return { kind: "done", cause, reason };
      return pullRequest ? { kind: "ready", reason } : { kind: "done", cause: "branch-deleted", reason };
    default:
      return { kind: row.state, cause, reason };
  }
}

function followUpOf(request: string): Stored {
  const starts = {
    update: "It is being brought up to date",
    conflict: "It conflicts",
    verify: "It has changed",
    ci: "Your change is in a pull request, and its CI",
  };
  const [kind = "comments"] = Object.entries(starts).find(([, start]) => request.startsWith(start)) ?? [];
  return { kind, request };
}

function nested(row: RunRow): Partial<RunRow> {
  const old: Stored = JSON.parse(row.data);
  const { task, settings, settled, retry, pullRequest, notes, used, attempts, handled, warnings } = old;
  const { branch, base, head, parents, files, pushed, approved, shipped, checks, reviews } = old;
  const data = {
    task,
    settings,
    status: statusOf(row, old),
    settled,
    // The next pass finds out whether it still is.
    wanted: old.cause !== "unqueued",
    host: old.machine ? { machine: old.machine, place: old.place } : undefined,
    retry,
    isRetry: old.again === true,
    agenda: {
      todo: old.todo,
      turn: old.turn,
      feedback: old.feedback,
      followUp: old.errand && followUpOf(old.errand),
    },
    work: { branch, base, head, parents, files, pushed, approved, shipped, checks, reviews },
    pullRequest,
    notes,
    used,
    attempts,
    handled,
    warnings,
  };
  const { kind } = data.status;
  const ended = pullRequest && pullRequest.state !== "open" ? pullRequest.state : undefined;
  const state = ended ?? (row.state === "draft" ? "draft" : kind);
  const mayNeedPerson = data.wanted && ["failed", "cancelled", "closed"].includes(state);
  return {
    state,
    data: JSON.stringify(data),
    active: row.latest * Number(row.active === 1 || mayNeedPerson),
    // A conductor of the older version that still has the run can then neither save nor spend for it.
    version: row.version + 1,
    epoch: row.epoch + 1,
  };
}

export const nestRuns: Migration = {
  name: "020-nest-runs",
  async up(connection) {
    const db = connection as Kysely<RunTables>;
    for (let after: string | undefined = ""; after !== undefined; ) {
      const page = db.selectFrom("runs").selectAll().where("id", ">", after).orderBy("id").limit(PAGE);
      const rows: RunRow[] = await page.execute();
      for (const row of rows)
        await db.updateTable("runs").set(nested(row)).where("id", "=", row.id).execute();
      after = rows.at(-1)?.id;
    }
  },
};
