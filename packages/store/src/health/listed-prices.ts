// The prices in providers' own lists are read and written whole, so they are one row of the table `controls`.
import type { ListedPrices } from "@nightloom/gateway";
import type { Database } from "../core/database.ts";

export type PriceTables = { controls: { name: string; value: string } };

const NAME = "listedPrices";

export async function readListedPrices(query: Database<PriceTables>["query"]): Promise<ListedPrices> {
  const row = await query.selectFrom("controls").select("value").where("name", "=", NAME).executeTakeFirst();
  return row ? JSON.parse(row.value) : {};
}

/** A model that is no longer listed keeps its last price, since it may still answer. */
export function saveListedPrices(db: Database<PriceTables>, prices: ListedPrices): Promise<void> {
  return db.transaction("controls", async (tx) => {
    const value = JSON.stringify({ ...(await readListedPrices(tx)), ...prices });
    const insert = tx.insertInto("controls").values({ name: NAME, value });
    await insert.onConflict((conflict) => conflict.column("name").doUpdateSet({ value })).execute();
  });
}
