import { type RawBuilder, sql } from "kysely";
import type { Database, Part } from "../core/database.ts";

/** A conductor of a fleet. */
export type Member = {
  /** New for each process. */
  id: string;
  machine: string;
  /** Its machine and state folder, which a restart keeps. A run names the conductor that has it by this. */
  place: string;
  pid: number;
  /** How many runs it can have at once just now. */
  workers: number;
  /** It finishes its runs, takes no more, and exits. */
  retiring: boolean;
  /** How long ago it last reported. */
  silentMs: number;
};

/** Who is in the fleet. It is for showing and for counting workers; the queue alone says who may act. */
export type Roster = {
  /** Enters a conductor in place of an earlier one in its state folder, and forgets those that have lapsed. */
  join(member: Report): Promise<void>;
  /** Keeps a conductor on the roster for `lastsMs` more. */
  report(member: Report): Promise<void>;
  retire(id: string): Promise<void>;
  leave(id: string): Promise<void>;
  live(): Promise<Member[]>;
};

type Report = Omit<Member, "retiring" | "silentMs"> & { lastsMs: number };
type Tables = { conductors: Report & { retiring: number; seenAt: number } };

function open(db: Database<Tables>): Roster {
  async function report(member: Report): Promise<void> {
    const seen = { workers: member.workers, seenAt: db.nowSql() };
    await db.query
      .insertInto("conductors")
      .values({ ...member, ...seen, retiring: 0 })
      .onConflict((conflict) => conflict.column("id").doUpdateSet(seen))
      .execute();
  }

  return {
    report,
    async join(member) {
      await db.query
        .deleteFrom("conductors")
        .where((row) => row("place", "=", member.place).or(silentMs(db), ">=", row.ref("lastsMs")))
        .execute();
      await report(member);
    },
    async retire(id) {
      await db.query.updateTable("conductors").set({ retiring: 1 }).where("id", "=", id).execute();
    },
    async leave(id) {
      await db.query.deleteFrom("conductors").where("id", "=", id).execute();
    },
    async live() {
      const rows = await db.query
        .selectFrom("conductors")
        .select(["id", "machine", "place", "pid", "workers", "retiring", silentMs(db).as("silentMs")])
        .whereRef(silentMs(db), "<", "lastsMs")
        .orderBy("place")
        .execute();
      return rows.map((row) => ({ ...row, retiring: row.retiring === 1 }));
    },
  };
}

function silentMs(db: Database<Tables>): RawBuilder<number> {
  return sql<number>`(${db.nowSql()} - "seenAt")`;
}

export const roster: Part<Tables, Roster> = {
  migrations: [
    {
      name: "007-roster",
      async up({ schema }) {
        let table = schema.createTable("conductors").addColumn("id", "text", (column) => column.primaryKey());
        const columns = {
          text: ["machine", "place"],
          bigint: ["pid", "workers", "retiring", "lastsMs", "seenAt"],
        };
        for (const type of ["text", "bigint"] as const) {
          for (const name of columns[type]) table = table.addColumn(name, type, (column) => column.notNull());
        }
        await table.execute();
      },
    },
  ],
  open,
};
