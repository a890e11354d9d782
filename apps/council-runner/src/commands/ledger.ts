import { duration, money, oneLine, printJson, table } from "@nightloom/cli";
import { type Ledger, readLedger } from "../ledger-queries.ts";
import { findProject } from "../open-council.ts";

const HEADER = [
  "MODEL",
  "REVIEWS",
  "CONFORMS",
  "PEER RANK",
  "CONFIRMED",
  "AGREE",
  "DISPUTE",
  "COST",
  "PER CALL",
];

const percent = (share: number): string => `${Math.round(share * 100)}%`;
const signed = (weight?: number): string =>
  weight === undefined ? "-" : `${weight > 0 ? "+" : ""}${weight.toFixed(2)}`;

function rowOf(row: Ledger["models"][number]): string[] {
  const { model, reviews, conformance, place, confirmed, findings, weights, cost, msPerCall } = row;
  return [
    oneLine(model),
    String(reviews),
    percent(conformance),
    place === null ? "-" : percent(1 - place),
    `${confirmed} of ${findings}`,
    signed(weights?.agree),
    signed(weights?.dispute),
    money(cost),
    duration(msPerCall),
  ];
}

export async function ledger(flags: { config?: string; json?: boolean }): Promise<void> {
  const { marked, models } = await readLedger(await findProject(flags));
  if (flags.json) return printJson({ marked, models });
  if (models.length === 0) return console.log('The ledger is empty; "council review" fills it.');
  console.log(`${table(HEADER, models.map(rowOf))}\n\nA peer rank of 100% is always first.`);
  console.log(
    marked === 0
      ? 'All judges weigh the same until you mark findings: "council mark FINDING real|wrong".'
      : `AGREE and DISPUTE are what each vote is worth, in log-odds, from ${marked} marked ${marked === 1 ? "finding" : "findings"}.`,
  );
}
