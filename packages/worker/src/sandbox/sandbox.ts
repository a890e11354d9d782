import { existsSync } from "node:fs";
import { mkdir, mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import type { Env } from "@nightloom/git";
import { removeTree } from "../copy/folder.ts";
import type { Launch } from "../process/supervise.ts";
import type { Backend } from "./backend.ts";
import { CERTIFICATES, pick } from "./environment.ts";
import { explainConnections, explainPaths, explainRefusal } from "./explain.ts";
import { type Remapping, remap } from "./files/remap.ts";
import { openView } from "./files/view.ts";
import { limitsOf } from "./limits.ts";
import { ANY_HOST } from "./network/host-rules.ts";
import { ownProxyHasLogin } from "./network/own-proxy.ts";
import type { OwnRegistries } from "./network/own-registries.ts";
import { createProxy } from "./network/proxy.ts";
import { PUBLIC_REGISTRIES } from "./network/public-registries.ts";
import { DEFAULTS, networkOf, type SandboxOptions } from "./options.ts";
import type { Mount } from "./plan-mounts.ts";

/** What one command needs beyond what every command of the run gets. */
export type Needs = {
  mounts?: Mount[];
  hosts?: string[];
  /** Other command lines that it will start. Their programs are shown as its own are. */
  commands?: string[][];
  /** The command and all the files that it can run are the maintainer's, so `defaults` lets it be online. */
  trusted?: boolean | undefined;
};

type Confined = {
  launch: Launch;
  /** Names the hosts that were refused, if any, and the line that allows them. */
  refusal(): string | undefined;
  /** Says how the sandbox may have caused a failure that printed this, and which setting mends it. */
  explain(output: string): string[];
  close(): Promise<void>;
};

export type Sandbox = { confine(launch: Launch, needs: Needs): Promise<Confined> };

type Run = {
  /** Hidden, but for the `own` mounts. */
  folder: string;
  own: Mount[];
  remapped: Remapping;
  registries: OwnRegistries;
};

export async function createSandbox(
  backend: Backend,
  options: SandboxOptions,
  host: Env,
  run: Run,
): Promise<Sandbox> {
  const certificates = [...Object.values(pick(host, CERTIFICATES)), ...run.registries.certificates];
  const viewOf = openView(options, host, { folder: run.folder, own: run.own, certificates });
  const listed = networkOf(options);
  const scratch = join(run.folder, "scratch");
  await removeTree(scratch);
  await mkdir(scratch);

  function rulesFor({ hosts = [], trusted }: Needs): string[] | undefined {
    if (listed === "open") return undefined;
    if (!listed.includes(DEFAULTS)) return [...listed, ...hosts];
    const rules = [...listed, ...PUBLIC_REGISTRIES, ...run.registries.hosts, ...hosts];
    if (!trusted) return rules;
    // Our proxy is the only way to use the user's without handing over its password.
    return ownProxyHasLogin(host) ? [...rules, ANY_HOST] : undefined;
  }

  return {
    async confine(launch, needs) {
      const view = remap(viewOf([launch.argv, ...(needs.commands ?? [])], needs.mounts ?? []), run.remapped);
      const rules = rulesFor(needs);
      const network = rules && { rules, proxy: createProxy(rules, host) };
      const folder = await mkdtemp(`${scratch}/`);
      const { processes } = limitsOf(options);
      const wrapped = await backend.wrap({ launch, view, folder, network, processes });
      const closed = network && listed !== "open" ? { listed, proxy: network.proxy } : undefined;
      return {
        launch: wrapped.launch,
        refusal: () =>
          closed?.proxy.refused.size ? explainRefusal([...closed.proxy.refused], closed.listed) : undefined,
        explain: (output) => [
          ...explainPaths(output, view.mounts, existsSync),
          ...(closed ? explainConnections(output, closed.listed) : []),
          ...[...(closed?.proxy.faults ?? [])].map((fault) => `The sandbox could not reach ${fault}.`),
        ],
        async close() {
          network?.proxy.close();
          wrapped.close();
          await removeTree(folder);
        },
      };
    },
  };
}
