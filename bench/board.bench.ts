// Each of the board's tabs and `conductor status`, with 1,000 and with 100,000 stored runs.
// Both installations have the same night in hand, and their other runs are spread over the same 90 days.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { runBin } from "@nightloom/testkit";
import { MINUTE, openStage, startBoard } from "../apps/conductor/test/board/stage.ts";
import { playStory } from "../apps/conductor/test/board/story.ts";
import { figure, target } from "./report.ts";

const HISTORY_MS = 90 * 24 * 60 * MINUTE;
const CALLS_A_RUN = 3;

/** Copies the night's reviewed run into the past as a merged one; every tenth copy failed, unless it is recent. */
function addHistory(file: string, total: number): void {
  const db = new DatabaseSync(file);
  const missing = total - Number(db.prepare("select count(*) as runs from runs").get()?.runs);
  db.exec(`
    begin;
    create temp table past as
      with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < ${missing})
      select n, ${Date.now()} - n * ${Math.floor(HISTORY_MS / missing)} as at from numbers;
    insert into runs (id, repo, issue, state, version, epoch, latest, active, data, touched, createdAt, updatedAt)
      select 'old-' || n, repo, 1000 + n, iif(n % 10 = 0 and n > ${missing / 20}, 'failed', 'merged'), 1, 1, 1, 0,
        json_set(data, '$.pullRequest.state', 'merged'), '[]', at, at
      from past, runs where issue = 41 order by at;
    insert into spend (model, accounts, runId, repo, issue, at, input, cachedInput, cacheWrite, output, reasoning,
        reservation, cost, estimated)
      select 'acme/large', '[]', 'old-' || n, 'shop', 1000 + n, at - key * ${MINUTE}, 9000, 0, 0, 700, 0, n || key,
        0.002 + (n * 7919 % 1000) / 50000.0, 0
      from past, json_each('${JSON.stringify(Array(CALLS_A_RUN).fill(0))}') order by at;
    delete from spendMinutes;
    insert into spendMinutes select at / ${MINUTE}, sum(cost) from spend group by 1;
    delete from spendQuarters;
    insert into spendQuarters select at / ${15 * MINUTE}, model, count(*), sum(cost), sum(cost * estimated),
      sum(input), sum(cachedInput), sum(cacheWrite), sum(output), sum(reasoning) from spend group by 1, 2;
    delete from spendIssues;
    insert into spendIssues select repo, issue, sum(cost), min(at), max(at) from spend group by 1, 2;
    commit;`);
  db.close();
}

async function install(runs: number) {
  const stage = await openStage();
  await playStory(stage);
  addHistory(join(stage.stateDir, "store.db"), runs);
  const board = await startBoard(stage.folder);
  return {
    async firstPage() {
      await (await fetch(board.url)).text();
      const { needsYou } = await board.get("overview");
      if (needsYou?.total !== 2) throw new Error("the first page does not show the night");
    },
    async status() {
      const { exitCode, stderr } = await runBin("conductor", ["status"], { cwd: stage.folder });
      if (exitCode !== 0) throw new Error(String(stderr));
    },
    runsPage: () => board.get("runs"),
    oneIssue: () => board.get("runs?issue=41"),
    oneRun: () => board.get("runs/shop-41-a1b2c3"),
    oneState: () => board.get("runs?shown=failed"),
    diff: () => board.get("runs/shop-41-a1b2c3/diff"),
    week: () => board.get("spend?offset=345"),
    month: () => board.get("spend?days=30&offset=345"),
    async [Symbol.asyncDispose]() {
      await board.stop("SIGTERM");
      await stage[Symbol.asyncDispose]();
      rmSync(stage.folder, { recursive: true });
    },
  };
}

await using few = await install(1000);
await using many = await install(100_000);

/** Times the two in turn, so that a busy machine slows both, and gives the ratio of their medians. */
async function compare(
  name: string,
  action: Exclude<keyof typeof few, symbol>,
  rounds: number,
): Promise<number> {
  const times: number[][] = [[], []];
  for (let round = 0; round < rounds; round++) {
    for (const [at, installation] of [few, many].entries()) {
      const began = performance.now();
      await installation[action]();
      times[at]?.push(performance.now() - began);
    }
  }
  const [small = 0, large = 0] = times.map((own) => own.sort((a, b) => a - b)[rounds >> 1]);
  figure(
    name,
    `${small.toFixed(1)} ms with 1,000 runs, ${large.toFixed(1)} ms with 100,000 (median of ${rounds})`,
  );
  return large / small;
}

for (const [name, action, rounds] of [
  ["first page", "firstPage", 101],
  ["list of runs", "runsPage", 41],
  ["search by issue", "oneIssue", 41],
  ["search by state", "oneState", 41],
  ["one run", "oneRun", 41],
  ["its diff", "diff", 21],
  ["spend of 7 days", "week", 41],
  ["spend of 30 days", "month", 41],
  ["status", "status", 9],
] as const)
  target(`${name}, 100,000 runs over 1,000`, await compare(name, action, rounds), { atMost: 2 });
