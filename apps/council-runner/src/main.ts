import {
  Argument,
  type Command,
  createProgram,
  dollars,
  examples,
  Option,
  runProgram,
  wholeNumber,
} from "@nightloom/cli";
import { HOSTED_KINDS } from "@nightloom/forge";
import { FORMATS, THRESHOLDS } from "./options.ts";

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const program = createProgram(
  "council",
  "Has several vendors' models review a change, judge each other blind, and give one verdict.",
  new URL("../package.json", import.meta.url),
).addHelpText("after", examples("council review --dry-run", "council review --base main", "council ledger"));

program
  .command("review")
  .description("review the working tree, or another change")
  .argument("[files...]", "review these files whole, such as a design document")
  .optionsGroup("What to review:")
  .addOption(new Option("--staged", "the staged changes").conflicts(["base", "diff", "pr"]))
  .addOption(
    new Option("--base <ref>", "the commits that HEAD has and <ref> has not").conflicts(["diff", "pr"]),
  )
  .addOption(new Option("--diff <file>", "a unified diff; - is standard input").conflicts("pr"))
  .option("--pr <number>", "a pull request", wholeNumber(1))
  .option("--repo <name|url>", "the repository (default: this checkout's)")
  .addOption(new Option("--forge <kind>", "its forge, if it is not configured").choices(HOSTED_KINDS))
  .option("--task <text>", "what the change is meant to do")
  .option("--review <file>", "also judge this review by a person or a tool (repeatable)", collect)
  .option("--resume [run]", "go on with a saved run, by default the latest, paying for nothing twice")
  .optionsGroup("The council:")
  .option("--seat <selector>", "a seat, in place of the configured ones (repeatable)", collect)
  .option("--chair <selector>", "the chair")
  .option("--builder <model>", "the model that wrote the change; its family is kept off", collect)
  .option("--lens <lens>", 'security, tests, performance or "Name: what to look for" (repeatable)', collect)
  .option("--critic", "add a seat that argues against the change")
  .option("--rebuttal", "let authors answer on contested findings, and vote again")
  .option("--max-cost <dollars>", "the most that this review may cost", dollars)
  .option("--timeout <seconds>", "how long one call may take", wholeNumber(1, 86_400))
  .addOption(new Option("--dry-run", "show the seats and an estimate, and ask no model").conflicts("resume"))
  .optionsGroup("The result:")
  .addOption(new Option("--format <format>", "default: by the name of --output, or text").choices(FORMATS))
  .addOption(new Option("--json", "short for --format json").conflicts("format"))
  .option("-o, --output <file>", "write the report to a file")
  .option("--post", "post the review on the pull request")
  .addOption(new Option("--again", "with --post, review a commit that has its review").conflicts("resume"))
  .addOption(
    new Option("--fail-on <level>", "exit 1 on this verdict or standing finding, or a graver one").choices(
      THRESHOLDS,
    ),
  )
  .option("-q, --quiet", "show no progress")
  .addHelpText(
    "after",
    `${examples(
      "council review --task 'Round prices to cents'",
      "council review --base main --fail-on fix",
      "git show | council review --diff - --json",
      "council review docs/design.md --critic -o review.html",
    )}\n\nExit codes: 0 decided, 1 fails --fail-on, 2 bad usage or input, 3 undecided.`,
  )
  .action(async (files: string[], _, command: Command) => {
    const { review } = await import("./commands/review.ts");
    await review({ ...command.optsWithGlobals(), files });
  });

program
  .command("mark")
  .description("say whether a finding was real, so that judges are weighed by their record")
  .argument("<finding>", "its id, as a report shows it")
  .addArgument(new Argument("<truth>").choices(["real", "wrong"]))
  .option("--json", "print JSON")
  .addHelpText("after", examples("council mark 3fa85f64 wrong"))
  .action(async (finding: string, truth: string, _, command: Command) => {
    const { mark } = await import("./commands/mark.ts");
    await mark(finding, truth === "real", command.optsWithGlobals());
  });

program
  .command("ledger")
  .description("show each model's record on councils")
  .option("--json", "print JSON")
  .addHelpText("after", examples("council ledger", "council ledger --json"))
  .action(async (_, command: Command) => {
    const { ledger } = await import("./commands/ledger.ts");
    await ledger(command.optsWithGlobals());
  });

program
  .command("mcp")
  .description("serve the council to an agent, over MCP on standard input and output")
  .addHelpText("after", examples("council mcp", "council mcp --config ../nightloom.yaml"))
  .action(async (_, command: Command) => {
    const { mcp } = await import("./commands/mcp.ts");
    mcp(program.version() ?? "", command.optsWithGlobals());
  });

await runProgram(program);
