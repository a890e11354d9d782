// Small changes, written and labelled by a model. They show that a council works; they are too few to rank models.
import type { Fault } from "./score.ts";

type Files = Record<string, string>;

export type PlantedChange = { task: string; before: Files; after: Files; faults: Fault[] };

const PAGE = `import { loadCart } from "./cart.js";

export function badge(user) {
  return String(loadCart(user).items.length);
}
`;

export const PLANTED: PlantedChange[] = [
  {
    task: "Read carts without blocking",
    before: {
      "cart.js": `import { readFileSync } from "node:fs";

export function loadCart(user) {
  return JSON.parse(readFileSync(user.cartFile, "utf8"));
}
`,
      "page.js": PAGE,
    },
    after: {
      "cart.js": `import { readFile } from "node:fs/promises";

export async function loadCart(user) {
  return JSON.parse(await readFile(user.cartFile, "utf8"));
}
`,
    },
    faults: [{ places: ["page.js:4", "cart.js:3"] }],
  },
  {
    task: "Let customers search their orders by a word",
    before: {
      "orders.py": `def orders_of(db, customer):
    return db.execute("select * from orders where customer = ?", (customer,))
`,
    },
    after: {
      "orders.py": `def orders_of(db, customer, word=""):
    query = f"select * from orders where customer = ? and note like '%{word}%'"
    return db.execute(query, (customer,))
`,
    },
    faults: [{ places: ["orders.py:2"] }],
  },
  {
    task: "Say how many pages a list has",
    before: { "pages.go": "package list\n\nconst PageSize = 20\n" },
    after: {
      "pages.go": `package list

const PageSize = 20

// Pages gives the number of pages that show all the items.
func Pages(items int) int {
	return items / PageSize
}
`,
    },
    faults: [{ places: ["pages.go:7"] }],
  },
  {
    task: "Take the expiry of a session in seconds, as the identity provider gives it",
    before: {
      "session.ts": "export const isExpired = (expiresAtMs: number): boolean => expiresAtMs <= Date.now();\n",
    },
    after: {
      "session.ts":
        "export const isExpired = (expiresAtSeconds: number): boolean => expiresAtSeconds <= Date.now();\n",
    },
    faults: [{ places: ["session.ts:1"] }],
  },
  {
    task: "Add up a cart with reduce, with no change in behaviour",
    before: {
      "total.js": `export function total(items) {
  let sum = 0;
  for (const item of items) sum += item.cents;
  return sum;
}
`,
    },
    after: {
      "total.js": `export function total(items) {
  return items.reduce((sum, item) => sum + item.cents, 0);
}
`,
    },
    faults: [],
  },
];
