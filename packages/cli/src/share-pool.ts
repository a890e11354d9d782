// A fleet has one pool. The database holds its text, and each machine's pool file is kept in step with that.
import { existsSync, readFileSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { parsePool } from "@nightloom/pool-core";
import { openStore, type Store } from "@nightloom/store";

type PoolLocation = { pool: string; stateDir: string };

/** `agreed` is the text that this machine last had in common with the database. */
type Texts = { here: string | undefined; shared: string | undefined; agreed: string | undefined };

/** A change that was made on this machine goes to all, once it can be read. Otherwise the fleet's text stands. */
export function nextPoolMove({ here, shared, agreed }: Texts): "publish" | "adopt" | "none" {
  if (here === shared) return "none";
  if (here === undefined) return "adopt";
  const isChangedHere = shared === undefined || (agreed !== undefined && here !== agreed);
  if (!isChangedHere) return "adopt";
  const { slots, problems } = parsePool(here);
  return slots.length > 0 && problems.length === 0 ? "publish" : "none";
}

/** The text that `syncPool` would put in the pool file, if it would change that. It writes nothing. */
export async function poolToAdopt(place: PoolLocation, store: Store): Promise<string | undefined> {
  const texts = await readTexts(place, store);
  return nextPoolMove(texts) === "adopt" ? texts.shared : undefined;
}

/** The same for a command that has no store open. Outside a fleet it gives nothing. */
export async function readPoolToAdopt(
  config: PoolLocation & { database?: string | undefined },
): Promise<string | undefined> {
  const { stateDir, database } = config;
  if (!database) return undefined;
  await using store = await openStore({ stateDir, database, readOnly: true });
  return await poolToAdopt(config, store);
}

/** Brings the pool file and the fleet's pool into step. */
export async function syncPool(
  place: PoolLocation,
  store: Store,
  warn: (message: string) => void,
): Promise<void> {
  const texts = await readTexts(place, store);
  const { here, shared, agreed } = texts;
  const move = nextPoolMove(texts);
  if (move === "none" && here !== shared) return;

  const text = move === "publish" ? here : shared;
  if (text === undefined) return;
  if (move === "publish") await store.controls.update("pool", () => text);
  if (move === "adopt") {
    if (here !== undefined && agreed === undefined) {
      const kept = join(place.stateDir, "pool.before-fleet.txt");
      writeFileSync(kept, here);
      warn(`${relative(".", place.pool)} now holds the fleet's pool. What it held is kept in ${kept}.`);
    }
    replace(place.pool, text);
  }
  if (text !== agreed) replace(agreedFile(place), text);
}

function agreedFile({ stateDir }: PoolLocation): string {
  return join(stateDir, "pool.shared.txt");
}

async function readTexts(place: PoolLocation, store: Store): Promise<Texts> {
  const shared = await store.controls.get("pool");
  const read = (file: string) => (existsSync(file) ? readFileSync(file, "utf8") : undefined);
  return { shared, here: read(place.pool), agreed: read(agreedFile(place)) };
}

function replace(file: string, text: string): void {
  const target = existsSync(file) ? realpathSync(file) : file;
  const draft = `${target}.${process.pid}.new`;
  writeFileSync(draft, text);
  renameSync(draft, target);
}

const SYNC_MS = 2000;

/** Syncs now, and then every few seconds until the function that it gives is called. */
export async function keepPoolShared(
  place: PoolLocation,
  store: Store,
  warn: (message: string) => void,
): Promise<() => void> {
  let told = "";
  let isStopped = false;
  const sync = (): Promise<void> =>
    syncPool(place, store, warn).then(
      () => {
        told = "";
      },
      ({ message }: Error) => {
        // The store is closed next, which cuts off a sync that is under way.
        if (message !== told && !isStopped)
          warn(`This machine's pool may differ from the fleet's: ${message}`);
        told = message;
      },
    );

  await sync();
  // The next is timed from the end of the last, so that none pile up while the database is away.
  const timer = setTimeout(() => sync().then(() => isStopped || timer.refresh()), SYNC_MS).unref();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
