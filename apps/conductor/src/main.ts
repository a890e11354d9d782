import {
  type Command,
  createProgram,
  dollars,
  examples,
  Option,
  runProgram,
  wholeNumber,
} from "@nightloom/cli";
import { FORGE_KINDS } from "@nightloom/forge";
import { commitId, rightOrWrong } from "./read-operands.ts";

const program = createProgram(
  "conductor",
  "Turns labelled issues into reviewed pull requests.",
  new URL("../package.json", import.meta.url),
).addHelpText(
  "after",
  examples(
    "conductor init",
    "conductor doctor",
    "conductor plan",
    "conductor run --drain",
    "conductor report",
  ),
);

// biome-ignore lint/suspicious/noExplicitAny: commander knows a command's arguments only at run time
type Action = (options: any, ...operands: any[]) => Promise<void>;

/** A command's code loads only when it runs, so that --help is quick. */
function command(
  usage: string,
  description: string,
  load: () => Promise<Action>,
  ...shown: string[]
): Command {
  const added = program.command(usage).description(description);
  return added
    .addHelpText("after", examples(...shown.map((example) => `conductor ${example}`)))
    .action(async () => (await load())(added.optsWithGlobals(), ...added.processedArgs));
}

const json = (): Option => new Option("--json", "print the result as JSON");
const repo = (): Option => new Option("--repo <name>", "the repository, where there are several");
const verbose = (): Option => new Option("--verbose", "also show what the agents say and do");
const commit = (): Option =>
  new Option("--commit <sha>", "the commit that you saw; if it has moved, nothing is done").argParser(
    commitId,
  );
const steer = () => import("./commands/steer.ts");

command(
  "init",
  "write nightloom.yaml and pool.txt for the repository in this folder",
  async () => (await import("./commands/init.ts")).init,
  "init",
  "init --forge gitea --yes",
)
  .addOption(
    new Option(
      "--forge <kind>",
      "where the issues are (default: github, given its token; else local)",
    ).choices(FORGE_KINDS),
  )
  .option("--yes", "ask nothing, even at a terminal");

command(
  "doctor",
  "check keys, models, forges, the agent and the sandbox, and try setup and the checks, without spending",
  async () => (await import("./commands/doctor.ts")).doctor,
  "doctor",
  "doctor --repo shop",
)
  .addOption(repo())
  .addOption(json());

command(
  "plan",
  "show what a pass would do, and change nothing",
  async () => (await import("./commands/plan.ts")).plan,
  "plan",
  "plan --json",
).addOption(json());

command(
  "queue",
  "show the lane and model that an issue declares, then label it",
  async () => (await import("./commands/queue.ts")).queue,
  "queue 12",
)
  .argument("<issue>", "the issue's number", (text) => wholeNumber(1)(text.replace(/^#/, "")))
  .addOption(repo())
  .addOption(json());

command(
  "run",
  "work the queue, as a daemon unless told otherwise",
  async () => (await import("./commands/run.ts")).run,
  "run",
  "run --drain",
)
  .addOption(new Option("--once", "make one pass, then wait for its runs").conflicts("drain"))
  .option("--drain", "go on until nothing more can start")
  .addOption(verbose())
  .addOption(json());

command(
  "do <text>",
  "run a chain on a task that has no issue",
  async () => (await import("./commands/do.ts")).doTask,
  'do "Rename Cart.sum to Cart.total"',
  'do "Where are prices rounded?" --chain scout',
  'do "Add a --json flag" --dry-run',
)
  .option("--chain <name>", "the chain (default: the repository's)")
  .option("--dry-run", "show its steps, models and cost, and run nothing")
  .addOption(repo())
  .addOption(verbose())
  .addOption(json());

command(
  "status",
  "show runs, holds and spend",
  async () => (await import("./commands/status.ts")).status,
  "status",
  "status --json",
)
  .option("--limit <runs>", "the most runs to show that have ended", wholeNumber(1), 100)
  .addOption(json());

command(
  "board",
  "serve a live page of runs, holds, models and spend",
  async () => (await import("./commands/board.ts")).board,
  "board",
  "board --port 8080",
  "board --act",
  "board --act --link",
)
  .option("--act", "print a link that can also answer, retry, cancel and merge")
  .addOption(
    new Option("--link", "print the link to the running daemon's board, and serve none").conflicts("port"),
  )
  .option("--port <n>", "the port on loopback; 0 for any (default: board.port)", wholeNumber(0, 65_535))
  .addOption(json());

command(
  "show <run>",
  "show all that is known of a run; name it by its issue or its id",
  async () => (await import("./commands/show.ts")).show,
  "show 12",
  "show shop#12 --diff",
)
  .option("--diff", "print its change instead")
  .addOption(repo())
  .addOption(json());

command(
  "tail [run]",
  "follow a run until it ends, or follow all runs",
  async () => (await import("./commands/tail.ts")).tail,
  "tail",
  "tail 12 --lines 200 --no-follow",
)
  .option("--lines <count>", "how many earlier entries to start with", wholeNumber(1, 100_000), 40)
  .option("--no-follow", "print those, and stop")
  .addOption(repo())
  .option("--json", "print each entry as one line of JSON");

command(
  "report",
  "show the night in a page: what is done, what needs you, and what was spent",
  async () => (await import("./commands/report.ts")).report,
  "report",
  "report --since 22:00",
  "report --since 3d",
)
  .option("--since <time>", "a length such as 12h, a time of day, or a date such as 2027-01-31", "24h")
  .addOption(json());

command(
  "pause",
  "start nothing new; what is running goes on",
  async () => (await steer()).pause,
  "pause",
  "pause --repo shop",
).addOption(repo());

command("resume", "undo pause", async () => (await steer()).resume, "resume").addOption(repo());

command(
  "cancel <run>",
  "stop a run and keep its work; name it by its issue or its id",
  async () => (await steer()).cancel,
  "cancel 12",
  "cancel shop#12",
)
  .addOption(commit())
  .addOption(repo());

command(
  "retry <run>",
  "run an issue again from its kept work, with new attempts and budget",
  async () => (await steer()).retry,
  "retry 12",
  "retry 12 --fresh",
)
  .option("--fresh", "start from the base instead")
  .addOption(commit())
  .addOption(repo());

command(
  "unblock <run> [answer]",
  "answer an agent's question, allow a held change, or wake a parked run",
  async () => (await steer()).unblock,
  'unblock 12 "Round half up."',
  "unblock 12",
)
  .addOption(commit())
  .addOption(repo());

command(
  "change <run> <request>",
  "ask for a change to a run's open pull request",
  async () => (await steer()).change,
  'change 12 "Keep the old name as an alias."',
)
  .addOption(commit())
  .addOption(repo());

command(
  "merge <run>",
  "merge a run's pull request, if the forge's rules allow it",
  async () => (await steer()).merge,
  "merge 12 --commit 9f2c41d7",
)
  .addOption(commit().makeOptionMandatory())
  .addOption(repo());

command(
  "mark <run> <finding>",
  "say whether a finding of the council is right or wrong",
  async () => (await steer()).mark,
  "mark 12 3fa9c01e wrong",
)
  .argument("<truth>", "right or wrong", rightOrWrong)
  .addOption(commit())
  .addOption(repo());

command(
  "tune",
  "advise a ladder of models from this installation's own runs",
  async () => (await import("./commands/tune.ts")).tune,
  "tune",
  "tune --max-cost 0.5",
)
  .option(
    "--max-cost <dollars>",
    "the most that a task may cost on average (default: limits.runSpend)",
    dollars,
  )
  .option(
    "--detection <percent>",
    "the share of failures that your checks and reviews catch (default: estimated from your runs, starting at 19)",
    wholeNumber(0, 100),
  )
  .addOption(json());

command(
  "retire [machine]",
  "have a fleet's conductor finish its runs and exit (default: the one here)",
  async () => (await import("./commands/retire.ts")).retire,
  "retire",
  "retire build-2 --no-wait",
).option("--no-wait", "do not wait until it has left");

command(
  "migrate",
  "copy this installation's SQLite store to PostgreSQL, for a fleet",
  async () => (await import("./commands/migrate.ts")).migrate,
  "migrate --to postgres://nightloom@db.example.com/nightloom",
)
  .requiredOption("--to <url>", "an empty PostgreSQL database")
  .addOption(json());

await runProgram(program);
