import { join } from "node:path";
import { type Postgres, peer, scratchFolder, startPostgres } from "@nightloom/testkit";
import { beforeAll, beforeEach, describe, onTestFinished } from "vitest";
import { openStore, type Store, type StoreOptions } from "../src/index.ts";

type Subject = {
  /** Opens this test's own store, empty at first. A second call stands for a second process. */
  open(extra?: Partial<StoreOptions>): Promise<Store>;
  /** Where this test's store is. */
  options(): StoreOptions;
};

/** Runs the same tests on SQLite and on a real PostgreSQL. Call it once in a file: it starts a server. */
export function onBothDatabases(name: string, suite: (subject: Subject) => void): void {
  describe(`${name} on SQLite`, () => {
    suite(subject(async () => undefined));
  });

  const { absent, note } = peer("postgres");
  describe.skipIf(absent)(`${name} on PostgreSQL ${note}`, () => {
    let server: Postgres;
    beforeAll(async () => {
      server = await startPostgres();
      return () => server.close();
    });
    suite(subject(() => server.createDatabase()));
  });
}

function subject(createDatabase: () => Promise<string | undefined>): Subject {
  let options: StoreOptions;
  beforeEach(async () => {
    options = { stateDir: join(scratchFolder(), "state"), database: await createDatabase() };
  });
  return {
    options: () => options,
    async open(extra) {
      const store = await openStore({ ...options, ...extra });
      onTestFinished(() => store.close());
      return store;
    },
  };
}
