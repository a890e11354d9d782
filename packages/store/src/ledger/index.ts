import type { CouncilOutcome, Finding, SeatState, Stint } from "@nightloom/council";
import { sql } from "kysely";
import type { Database, Part } from "../core/database.ts";
import { migration, type Tables } from "./tables.ts";

/** One model's history on councils, as a seat or as the chair. */
export type LedgerRow = Record<SeatState, number> & {
  model: string;
  reviews: number;
  /** The share of reviews in which its replies could be read, a repaired one counting half. */
  conformance: number;
  /** Its mean peer rank, from 0 (always first) to 1 (always last). */
  place: number | null;
  findings: number;
  confirmed: number;
  cost: number;
  msPerCall: number;
};

/** What councils have shown about each model. */
export type LedgerStore = {
  /** Recording the same review again replaces it, and keeps its marks. */
  record(review: string, outcome: Pick<CouncilOutcome, "seats" | "stints" | "findings">): Promise<void>;
  /** Says whether a finding was real. Gives nothing if there is no such finding. */
  mark(finding: string, real: boolean): Promise<Pick<Finding, "id" | "file" | "line" | "title"> | undefined>;
  /** Which of these findings have been marked, and whether as real. */
  marks(findings: string[]): Promise<Map<string, boolean>>;
  /** The votes on every marked finding, by model, for `learnJudges`. */
  history(): Promise<{ truth: boolean; votes: Record<string, boolean | null> }[]>;
  /** Most reliable first. */
  models(): Promise<LedgerRow[]>;
};

type LedgerEntry = Parameters<LedgerStore["record"]>[1];

export const ledger: Part<Tables, LedgerStore> = {
  migrations: [migration],
  open: (db) => ({
    record: (review, outcome) => record(db, review, outcome),
    async mark(finding, real) {
      const row = await db.query
        .updateTable("councilFindings")
        .set({ truth: Number(real) })
        .where("id", "=", finding)
        .returning(["id", "file", "line", "title"])
        .executeTakeFirst();
      return row && { ...row, file: row.file || undefined, line: row.line || undefined };
    },
    async marks(findings) {
      if (findings.length === 0) return new Map();
      const rows = await db.query
        .selectFrom("councilFindings")
        .select(["id", "truth"])
        .where("id", "in", findings)
        .where("truth", "is not", null)
        .execute();
      return new Map(rows.map(({ id, truth }) => [id, truth === 1]));
    },
    async history() {
      const marked = db.query
        .selectFrom("councilFindings")
        .select(["truth", "votes"])
        .where("truth", "is not", null);
      return (await marked.execute()).map(({ truth, votes }) => ({
        truth: truth === 1,
        votes: JSON.parse(votes),
      }));
    },
    models: () => models(db),
  }),
};

async function record(db: Database<Tables>, review: string, outcome: LedgerEntry): Promise<void> {
  await db.transaction("ledger", async (tx) => {
    await tx.deleteFrom("councilStints").where("review", "=", review).execute();
    for (const stint of outcome.stints) {
      await tx
        .insertInto("councilStints")
        .values({ review, ...stint, ...meritOf(stint, outcome) })
        .execute();
    }
    for (const { id, file = "", line = 0, title, votes: cast } of outcome.findings) {
      const byModel = cast.map(({ model, vote }) => [model, vote === "neutral" ? null : vote === "agree"]);
      const votes = JSON.stringify(Object.fromEntries(byModel));
      await tx
        .insertInto("councilFindings")
        .values({ id, file, line, title, votes })
        // A finding keeps its id from review to review. The first votes that it drew are those to learn from.
        .onConflict((conflict) =>
          conflict.column("id").doUpdateSet({ votes }).where("councilFindings.votes", "=", "{}"),
        )
        .execute();
    }
  });
}

/** A seat's findings and rank go to the model that reviewed in it. */
function meritOf(stint: Stint, { seats, findings }: LedgerEntry) {
  const seat = seats.find(({ id, model }) => id === stint.seat && model === stint.model);
  const own = findings.filter(({ authors }) => seat && authors.includes(seat.id));
  const last = Math.max(...seats.map(({ rank }) => rank ?? 1));
  return {
    place: seat?.rank && last > 1 ? (seat.rank - 1) / (last - 1) : null,
    findings: own.length,
    confirmed: own.filter(({ status }) => status === "confirmed").length,
  };
}

async function models(db: Database<Tables>): Promise<LedgerRow[]> {
  const total = (column: keyof Tables["councilStints"]) =>
    sql<number>`cast(sum(${sql.ref(column)}) as double precision)`;
  const count = (state: SeatState) =>
    sql<number>`cast(count(*) filter (where state = ${state}) as integer)`.as(state);
  const rows = await db.query
    .selectFrom("councilStints")
    .groupBy("model")
    .orderBy("model")
    .select(["model", count("clean"), count("repaired"), count("unstructured"), count("dead")])
    .select([total("findings").as("findings"), total("confirmed").as("confirmed"), total("cost").as("cost")])
    .select([
      sql<number | null>`avg(place)`.as("place"),
      sql<number>`${total("ms")} / ${total("calls")}`.as("msPerCall"),
    ])
    .execute();
  const ledgerRows = rows.map((row) => {
    const reviews = row.clean + row.repaired + row.unstructured + row.dead;
    return { ...row, reviews, conformance: (row.clean + row.repaired / 2) / reviews };
  });
  // Smoothed, so that one lucky review does not outrank a long good record.
  const reliability = ({ conformance, reviews }: LedgerRow): number =>
    (conformance * reviews + 1) / (reviews + 2);
  return ledgerRows.sort((a, b) => reliability(b) - reliability(a) || (a.place ?? 0.5) - (b.place ?? 0.5));
}
