import type { Part } from "../core/database.ts";

/** Files of runs that every machine of a fleet must be able to reach. */
export type Shelf = {
  put(runId: string, name: string, bytes: Uint8Array): Promise<void>;
  /** The file of this name, whichever run it came from. */
  find(name: string): Promise<Uint8Array | undefined>;
  /** A run's files whose names begin with `prefix`. */
  list(runId: string, prefix: string): Promise<{ name: string; bytes: Uint8Array }[]>;
  remove(runId: string, prefix: string): Promise<void>;
};

type Tables = { shelf: { runId: string; name: string; bytes: Uint8Array } };

export const shelf: Part<Tables, Shelf> = {
  migrations: [
    {
      name: "008-shelf",
      async up({ schema }, columns) {
        await schema
          .createTable("shelf")
          .addColumn("runId", "text", (column) => column.notNull())
          .addColumn("name", "text", (column) => column.notNull())
          .addColumn("bytes", columns.bytes, (column) => column.notNull())
          .addPrimaryKeyConstraint("shelf_key", ["runId", "name"])
          .execute();
        await schema.createIndex("shelf_by_name").on("shelf").column("name").execute();
      },
    },
  ],
  open: ({ query }) => ({
    async put(runId, name, bytes) {
      await query
        .insertInto("shelf")
        .values({ runId, name, bytes })
        .onConflict((conflict) =>
          conflict.columns(["runId", "name"]).doUpdateSet((row) => ({ bytes: row.ref("excluded.bytes") })),
        )
        .execute();
    },
    async find(name) {
      const found = query.selectFrom("shelf").select("bytes").where("name", "=", name).limit(1);
      return (await found.executeTakeFirst())?.bytes;
    },
    list: (runId, prefix) =>
      query
        .selectFrom("shelf")
        .select(["name", "bytes"])
        .where("runId", "=", runId)
        .where("name", "like", `${prefix}%`)
        .execute(),
    async remove(runId, prefix) {
      await query
        .deleteFrom("shelf")
        .where("runId", "=", runId)
        .where("name", "like", `${prefix}%`)
        .execute();
    },
  }),
};
