import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { advice, money, printable, UsageError, warn } from "@nightloom/cli";
import {
  type Answers,
  type Checkout,
  chooseForge,
  type ForgeChoice,
  firstConfig,
  guessAnswers,
  likelyForge,
  readCheckout,
} from "@nightloom/config/init";
import { QUEUE_LABEL } from "@nightloom/dispatch";
import { FORGES, recogniseForge } from "@nightloom/forge";
import { type FirstPool, firstPool } from "@nightloom/refresher";
import { diagnoseSandbox } from "@nightloom/worker";
import { ask, askForge } from "../ask.ts";
import { factLines } from "../print/approach.ts";
import type { Globals } from "../read-config.ts";

type Options = Globals & { yes?: boolean; forge?: ForgeChoice["forge"] };

const shown = (path: string): string => relative(".", path);

export async function init(options: Options): Promise<void> {
  const checkout = await readCheckout();
  const file = resolve(options.config ?? join(checkout.top, "nightloom.yaml"));
  const folder = dirname(file);
  if (existsSync(file))
    throw new UsageError(
      `${shown(file)} exists already, and init never overwrites. Edit it, or move it away first.`,
    );

  const answers = await findAnswers(checkout, folder, options);
  const poolFile = join(folder, "pool.txt");
  const pool = existsSync(poolFile) ? undefined : firstPool(process.env);
  mkdirSync(answers.place.forge === "local" ? join(folder, "issues") : folder, { recursive: true });
  writeFileSync(file, firstConfig(answers, pool), { flag: "wx" });
  if (pool) writeFileSync(poolFile, pool.text, { flag: "wx" });

  const models = pool?.providers.length ? ` with models from ${pool.providers.join(", ")}` : "";
  const ofPool = pool ? `${shown(poolFile)}${models}` : `kept your ${shown(poolFile)}`;
  console.log(printable([`Wrote ${shown(file)}, and ${ofPool}.`, ...guessLines(answers), ""].join("\n")));
  for (const gap of gaps(checkout, answers, pool, options)) warn(gap);
  const sandbox = await diagnoseSandbox({ sandbox: { mode: "required", hidden: [] }, hostEnv: process.env });
  if (sandbox.status === "fail") warn(`No run can start yet: ${sandbox.detail}; ${sandbox.remedy}.`);
  console.log(printable(advice(howToQueue(answers.place, folder))));
  console.log(advice('Then run "conductor doctor", "conductor plan" and "conductor run --drain".'));
}

const isAsking = ({ yes }: Options): boolean => !yes && process.stdin.isTTY && process.stderr.isTTY;

async function findAnswers(checkout: Checkout, folder: string, options: Options): Promise<Answers> {
  const { origin } = checkout;
  const likely = likelyForge(origin);
  const forge =
    options.forge ?? (isAsking(options) && origin && likely ? await askForge(origin, likely) : undefined);
  const guessed = guessAnswers(checkout, folder, chooseForge(forge, origin, process.env));
  return isAsking(options) ? ask(guessed) : guessed;
}

function guessLines(answers: Answers): string[] {
  const { place, setup = "", checks = "", quality = [], testReport, reportAdvice, dailySpend } = answers;
  const report = reportAdvice ? `none, so tests are judged by exit codes. ${reportAdvice}` : testReport;
  return factLines([
    ["forge", place.forge === "local" ? "local: issues are files, and nothing is pushed" : place.url],
    ["setup", setup || "none"],
    ["checks", checks || "none"],
    ...(report ? [["report", report] as [string, string]] : []),
    ["quality", quality.join("; ") || "none"],
    ["budget", `${money(dailySpend)} a day`],
  ]);
}

/** What still stands between these settings and a night. */
function gaps(
  { origin, hasCommit }: Checkout,
  { place, checks }: Answers,
  pool: FirstPool | undefined,
  options: Options,
): string[] {
  const passedOver = place.forge === "local" && !options.forge && !isAsking(options) && likelyForge(origin);
  return [
    !hasCommit && "This repository has no commit yet. Make one before the first run.",
    pool?.providers.length === 0 &&
      `No provider's key is set, so pool.txt has no model. Set one of ${pool.keyVariables.join(", ")}, or start Ollama; then run "pool refresh".`,
    !checks && "No test command was found. Add yours under checks.",
    place.forge !== "local" &&
      !process.env[place.tokenEnv] &&
      `${place.tokenEnv} is not set. Put a token in it that may write to the repository, its issues and its pull requests.`,
    passedOver &&
      `Issues at ${origin} will not be read. ${recogniseForge(origin ?? "") ? "To use them" : `If that is ${FORGES[passedOver].title}`}, delete what was written and run "conductor init --forge ${passedOver}".`,
  ].filter((gap) => typeof gap === "string");
}

function howToQueue(place: ForgeChoice, folder: string): string {
  if (place.forge !== "local")
    return `Give an issue there the label ${QUEUE_LABEL}, or run "conductor queue NUMBER".`;
  return `Write an issue, such as ${shown(join(folder, "issues/1-first.md"))}:

---
title: Fix the rounding of totals
labels: [${QUEUE_LABEL}]
---
What is wrong, and what should happen.
`;
}
