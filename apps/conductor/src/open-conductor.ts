import { dirname } from "node:path";
import { UsageError } from "@nightloom/cli";
import type { Config } from "@nightloom/config";
import { type Conductor, mirrorFolder, type Progress, type Repo, withShelf } from "@nightloom/dispatch";
import { diagnoseWorker, type Mirror, openMirror } from "@nightloom/worker";
import { identityOf } from "./identity.ts";
import { type OpenSite, openSite } from "./open-site.ts";
import { openTracer, recordEvent } from "./open-tracer.ts";
import { secretsOf } from "./secrets.ts";

export type OpenConductor = Conductor & { site: OpenSite } & AsyncDisposable;

/** Opens all that acting needs. */
export async function openConductor(
  config: Config,
  report: (progress: Progress) => void,
): Promise<OpenConductor> {
  const site = await openSite(config, {
    onEvent: (event) => recordEvent(event, tracer, report),
    onAway(error) {
      if (error)
        report({
          level: "warning",
          text: `${error.detail}. Nothing starts and nothing is spent until it is back.`,
        });
      else report({ level: "step", text: "The database is back." });
    },
  });
  const secrets = secretsOf(site);
  const tracer = openTracer(site, secrets);
  const close = async (): Promise<void> => {
    await site.gateway.close();
    await tracer.close();
    await site.store.close();
  };

  try {
    await checkWorkers(site);
    const machine = {
      ...identityOf(config),
      stateDir: config.stateDir,
      env: process.env,
      hostFolder: dirname(config.file),
      secrets,
      gatewayUrl: (await site.gateway.listen()).url,
      mirror: mirrorOpener(site),
    };
    const output = { tracer, keepBodies: config.tracing.bodies, report };
    return { site, machine, output, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Opens each repository's mirror once. In a fleet it also finds the commits that other machines have made. */
function mirrorOpener({ config, store }: OpenSite): (repo: Repo) => Promise<Mirror> {
  const mirrors = new Map<string, Promise<Mirror>>();
  return ({ name, forge }) => {
    const options = {
      folder: mirrorFolder(config.stateDir, name),
      remote: () => forge.remote(),
      env: process.env,
    };
    const opening =
      mirrors.get(name) ??
      openMirror(options).then((mirror) => (config.database ? withShelf(mirror, store) : mirror));
    mirrors.set(name, opening);
    opening.catch(() => mirrors.delete(name));
    return opening;
  };
}

/** With no git, no agent, or no sandbox where one is required, every run would only break. */
async function checkWorkers({ repos, stateDir }: OpenSite): Promise<void> {
  for (const { name, settings } of repos) {
    const diagnoses = await diagnoseWorker({
      agent: settings.agent,
      roleAgents: settings.roleAgents,
      sandbox: settings.sandbox,
      hostEnv: process.env,
      folder: stateDir,
      minFreeDisk: 0,
    });
    const fault = diagnoses.find(({ status }) => status === "fail");
    if (fault) throw new UsageError(`${name}: ${[fault.detail, fault.remedy].filter(Boolean).join("; ")}`);
  }
}
