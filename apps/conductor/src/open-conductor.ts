import { dirname } from "node:path";
import {
  type Conductor,
  mirrorOpener,
  type Progress,
  requireWorkers,
  tellGatewayEvent,
} from "@nightloom/dispatch";
import { identityOf } from "./identity.ts";
import { type OpenSite, openSite } from "./open-site.ts";
import { openTracer } from "./open-tracer.ts";
import type { ConductorConfig } from "./read-config.ts";
import { allSecrets } from "./secrets.ts";

export type OpenConductor = Conductor & { site: OpenSite } & AsyncDisposable;

/** Opens all that acting needs. */
export async function openConductor(
  config: ConductorConfig,
  report: (progress: Progress) => void,
): Promise<OpenConductor> {
  const site = await openSite(config, {
    onEvent: (event) => tellGatewayEvent(event, output),
    onAway(error) {
      if (error)
        report({
          level: "warning",
          text: `${error.detail}. Nothing starts and nothing is spent until it is back.`,
        });
      else report({ level: "step", text: "The database is back." });
    },
  });
  const secrets = allSecrets(site);
  const tracer = openTracer(site, secrets);
  const output = { tracer, keepBodies: config.tracing.bodies, report };
  const close = async (): Promise<void> => {
    await site.gateway.close();
    await tracer.close();
    await site.close();
  };

  try {
    await requireWorkers(site, process.env);
    const machine = {
      ...identityOf(config),
      stateDir: config.stateDir,
      env: process.env,
      hostFolder: dirname(config.file),
      secrets,
      gatewayUrl: (await site.gateway.listen()).url,
      mirror: mirrorOpener(site, process.env),
    };

    return { site, machine, output, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}
