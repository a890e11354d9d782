import { dirname } from "node:path";
import { advice, messageOf, oneLine, paint, printJson } from "@nightloom/cli";
import { readPoolToAdopt } from "@nightloom/cli/installation";
import { settingsOf } from "@nightloom/config";
import { examine, type RepoDiagnosis, requireSameForge } from "@nightloom/dispatch";
import { resolveProviders } from "@nightloom/gateway";
import { diagnosePool } from "@nightloom/refresher";
import { handleSignals } from "@nightloom/tracer";
import { forgeOf } from "../open-repos.ts";
import { quotedLines } from "../print/sections.ts";
import { hanging } from "../print/trace.ts";
import { type ConductorConfig, chooseRepo, type Globals, readConfigWithRepos } from "../read-config.ts";
import { allSecrets } from "../secrets.ts";

const COLOURS = { ok: "green", warn: "yellow", fail: "red" } as const;

export async function doctor(options: Globals): Promise<void> {
  const stopping = new AbortController();
  const examining = collect(options, stopping.signal);
  // An interrupted trial still stops its services and removes its working copy.
  const unhandle = handleSignals({
    onSignal: () => {
      stopping.abort();
      return examining;
    },
  });
  const checks = await examining;
  if (stopping.signal.aborted) return;
  unhandle();

  const count = (wanted: RepoDiagnosis["status"]): number =>
    checks.filter(({ status }) => status === wanted).length;
  const failed = checks.find(({ status }) => status === "fail");
  if (failed) process.exitCode = failed.name === "configuration" ? 2 : 1;
  if (options.json) return printJson({ ok: !failed, checks });
  const ready = count("warn") > 0 ? "Read the warnings before a night." : "Ready for a night.";
  const next = failed ? advice('Mend what failed, then run "conductor doctor" again.') : ready;
  console.log(`\n${count("ok")} ok, ${count("warn")} to look at, ${count("fail")} failed. ${next}`);
}

async function collect(options: Globals, signal: AbortSignal): Promise<RepoDiagnosis[]> {
  const diagnoses: RepoDiagnosis[] = [];

  for await (const diagnosis of find(options, signal)) {
    diagnoses.push(diagnosis);
    if (!options.json && !signal.aborted) console.log(diagnosisLines(diagnosis).join("\n     "));
  }
  return diagnoses;
}

async function* find(options: Globals, signal: AbortSignal): AsyncGenerator<RepoDiagnosis> {
  let config: ConductorConfig;
  try {
    config = readConfigWithRepos(options);
  } catch (error) {
    yield { name: "configuration", status: "fail", detail: messageOf(error) };
    return;
  }
  const { env } = process;
  const repos = options.repo ? [chooseRepo(config.repos, options.repo)] : config.repos;
  yield { name: "configuration", status: "ok", detail: config.file };
  yield* examine({
    ...config,
    env,
    hostFolder: dirname(config.file),
    repos: repos.map((repo) => ({
      name: repo.name,
      settings: settingsOf(repo, config),
      keepsIssues: !repo.tracker,
      openForge: () => requireSameForge(config, repo).then(() => forgeOf(repo, config)),
    })),
    secrets: () => allSecrets({ config, providers: resolveProviders(config.providers, env) }),
    // A database that cannot be read is the next diagnosis.
    diagnosePool: async () =>
      diagnosePool({ config, env }, await readPoolToAdopt(config).catch(() => undefined)),
    signal,
    onCommand: (command) =>
      console.error(paint("dim", `     running ${oneLine(command, 100)}`, process.stderr)),
  });
}

function diagnosisLines({ repo, name, status, detail, output = "", remedy }: RepoDiagnosis): string[] {
  const subject = paint("bold", oneLine(repo ? `${repo}: ${name}` : name));
  return [
    `${paint(COLOURS[status], status.padEnd(4))} ${subject}: ${hanging(advice(detail), 7)}`,
    ...quotedLines(output),
    ...(remedy ? [`to mend: ${hanging(advice(remedy), 7)}`] : []),
  ];
}
