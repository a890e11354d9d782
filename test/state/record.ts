// `pnpm snapshots:state FORMAT` plays night.ts on both databases, and keeps all that it leaves in
// test/snapshots/nights. A released format is never recorded again: users have such state.
import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createNight, git, peer, ROOT, startPostgres, writeFiles } from "@nightloom/testkit";
import { execa } from "execa";
import { anonymous, pack } from "./archive.ts";
import { ISSUES, nightOptions } from "./night.ts";

const [format] = process.argv.slice(2);
if (!format) throw new Error("Name the format's number, as in: pnpm snapshots:state 2");

async function dumpPostgres(database: string): Promise<string> {
  const program = join(dirname(realpathSync(peer("postgres").path)), "pg_dump");
  const { stdout } = await execa(program, [
    "--inserts",
    "--no-owner",
    "--exclude-table-data=trace_records",
    database,
  ]);
  return stdout.replace(/^(\\|--).*\n/gm, "");
}

async function record(name: string, database?: string): Promise<void> {
  await using night = await createNight(nightOptions(database));
  const { conductor, repo } = night;
  for (let number = 1; number <= 12; number++) night.fileIssue(number, ISSUES[number]);
  await conductor("run", "--drain");

  const branchOf = (issue: number) => night.branches().find((branch) => branch.includes(`/${issue}-`)) ?? "";
  git(repo, "merge", branchOf(7));
  git(repo, "branch", "-D", branchOf(8));
  await conductor("cancel", "6");
  await conductor("retry", "12");
  await conductor("run", "--drain");

  night.fileIssue(13, ISSUES[13]);
  const doomed = conductor("run", "--drain");
  while (!night.readShared("started")) await sleep(100);
  doomed.kill("SIGKILL");
  await doomed;
  // The fleet's roster must have forgotten it.
  if (database) await sleep(11_000);
  await conductor("unblock", "11", "Blue.");
  await conductor("pause");
  await conductor("do", "Task with no issue");

  const { runs } = await night.json("status");
  const kept = {
    status: JSON.parse(anonymous(JSON.stringify(runs), night)),
    files: pack(night),
    postgres: database && anonymous(await dumpPostgres(database), night),
  };
  writeFiles(join(ROOT, "test/snapshots/nights"), {
    [`${format}-${name}.json`]: `${JSON.stringify(kept, null, 1)}\n`,
  });
}

await record("sqlite");
const server = await startPostgres();
await record("postgres", await server.createDatabase()).finally(server.close);
