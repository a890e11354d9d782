import type { Migration } from "../core/database.ts";

export type Tables = {
  councilStints: {
    review: string;
    seat: string;
    model: string;
    state: string;
    /** From 0 for the review that its peers ranked first to 1 for the last. */
    place: number | null;
    findings: number;
    confirmed: number;
    cost: number;
    calls: number;
    ms: number;
  };
  councilFindings: {
    id: string;
    /** Empty for a finding about the whole change. */
    file: string;
    /** 0 for a finding with no line. */
    line: number;
    title: string;
    /** JSON: each judge's model, and whether it agreed. */
    votes: string;
    truth: number | null;
  };
};

export const migration: Migration = {
  name: "004-ledger",
  async up({ schema }) {
    await schema
      .createTable("councilStints")
      .addColumn("review", "text", (column) => column.notNull())
      .addColumn("seat", "text", (column) => column.notNull())
      .addColumn("model", "text", (column) => column.notNull())
      .addColumn("state", "text", (column) => column.notNull())
      .addColumn("place", "double precision")
      .addColumn("findings", "integer", (column) => column.notNull())
      .addColumn("confirmed", "integer", (column) => column.notNull())
      .addColumn("cost", "double precision", (column) => column.notNull())
      .addColumn("calls", "integer", (column) => column.notNull())
      .addColumn("ms", "double precision", (column) => column.notNull())
      .addPrimaryKeyConstraint("councilStintsKey", ["review", "seat", "model"])
      .execute();
    await schema
      .createTable("councilFindings")
      .addColumn("id", "text", (column) => column.primaryKey())
      .addColumn("file", "text", (column) => column.notNull())
      .addColumn("line", "bigint", (column) => column.notNull())
      .addColumn("title", "text", (column) => column.notNull())
      .addColumn("votes", "text", (column) => column.notNull())
      .addColumn("truth", "integer")
      .execute();
  },
};
