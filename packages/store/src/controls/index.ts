import type { ListedPrices } from "@nightloom/gateway";
import type { HeldRuns, HoldRecord } from "@nightloom/runs";
import type { Database, Part } from "../core/database.ts";

/** What steers the conductors, and what their last pass found. */
export type Controls = {
  /** All work, and single repositories. */
  paused: { all: boolean; repos: string[] };
  /** Counts what people have done, so that a conductor can tell when a pass is due. */
  actions: number;
  /** By agent, when its plan's limit resets. */
  planLimits: Record<string, number>;
  /** Each pass replaces this whole. */
  lastPass: { at: number; holds: HoldRecord[]; heldRuns?: HeldRuns; problems: string[] } | undefined;
  /** The prices that scans found in the providers' own lists. */
  listedPrices: ListedPrices;
  /** The text of a fleet's pool file. */
  pool: string | undefined;
  /** What the rest of a fleet must know of its last pass. `idle`: nothing is running or can start. */
  fleetPass:
    | {
        at: number;
        by: string | undefined;
        idle: boolean;
        problems: { message: string; error?: { badInput: boolean } }[];
      }
    | undefined;
};

export type ControlStore = {
  get<Name extends keyof Controls>(name: Name): Promise<Controls[Name]>;
  /** Changes a value atomically. */
  update<Name extends keyof Controls>(
    name: Name,
    change: (value: Controls[Name]) => NonNullable<Controls[Name]>,
  ): Promise<void>;
};

type Tables = { controls: { name: string; value: string } };

const AT_FIRST: Controls = {
  paused: { all: false, repos: [] },
  actions: 0,
  planLimits: {},
  listedPrices: {},
  lastPass: undefined,
  pool: undefined,
  fleetPass: undefined,
};

async function read<Name extends keyof Controls>(
  query: Database<Tables>["query"],
  name: Name,
): Promise<Controls[Name]> {
  const row = await query.selectFrom("controls").select("value").where("name", "=", name).executeTakeFirst();
  return row ? JSON.parse(row.value) : structuredClone(AT_FIRST[name]);
}

export const controls: Part<Tables, ControlStore> = {
  migrations: [
    {
      name: "006-controls",
      up: (db) =>
        db.schema
          .createTable("controls")
          .addColumn("name", "text", (column) => column.primaryKey())
          .addColumn("value", "text", (column) => column.notNull())
          .execute(),
    },
  ],
  open: (db) => ({
    get: (name) => read(db.query, name),
    update: (name, change) =>
      db.transaction("controls", async (tx) => {
        const value = JSON.stringify(change(await read(tx, name)));
        const insert = tx.insertInto("controls").values({ name, value });
        await insert.onConflict((conflict) => conflict.column("name").doUpdateSet({ value })).execute();
      }),
  }),
};
