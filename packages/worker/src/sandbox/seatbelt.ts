// The sandbox on macOS. The library writes the profile for `sandbox-exec`.
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { MacOSSandboxParams } from "@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js";
import { execa } from "execa";
import { quote } from "shell-quote";
import type { Backend, Confinement, Found } from "./backend.ts";
import { ANY_LOCAL_PORT, loopbackPorts } from "./network/host-rules.ts";
import { proxyVariables } from "./network/proxy-variables.ts";
import type { Mount } from "./plan-mounts.ts";

const DEVICES = ["/dev/null", "/dev/zero", "/dev/stdout", "/dev/stderr", "/dev/fd", "/dev/dtracehelper"];

export async function findSeatbelt(): Promise<Found> {
  const args = ["-p", "(version 1)(allow default)", "/usr/bin/true"];
  const { failed, shortMessage } = await execa("/usr/bin/sandbox-exec", args, { reject: false });
  if (!failed) return { kind: "works", backend: seatbelt };
  return {
    kind: "absent",
    reason: `sandbox-exec does not work here (${shortMessage})`,
    remedy: "start the conductor outside any other sandbox, since macOS does not nest them",
  };
}

export const seatbelt: Backend = {
  name: "sandbox-exec",
  endsChildren: false,
  canRemap: false,
  async wrap(confinement) {
    // The library's main entry keeps one set of rules for a whole process, and each command needs its own.
    // So this calls the function behind it, and package.json names an exact version.
    const library = await import("@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js");
    const server = confinement.network?.proxy.server;
    if (server) await once(server.listen(0, "127.0.0.1"), "listening");
    const proxyPort = (server?.address() as AddressInfo | undefined)?.port;
    mkdirSync(join(confinement.folder, "tmp"));
    const script = library.wrapCommandWithSandboxMacOS(seatbeltRules(confinement, proxyPort));
    const { cwd, env } = confinement.launch;
    const argv = ["/bin/sh", "-c", `exec ${script}`];
    const proxied = proxyPort ? proxyVariables(proxyPort, env) : {};
    return { launch: { argv, cwd, env: { ...env, ...proxied } }, close() {} };
  },
};

/** What the library is handed for one command. */
export function seatbeltRules(
  { launch, view, folder, network }: Confinement,
  proxyPort: number | undefined,
): MacOSSandboxParams {
  const temporary = join(folder, "tmp");
  const paths = (access: Mount["access"]): string[] =>
    view.mounts.filter((mount) => mount.access === access).map(({ path }) => path);
  const writable = [...paths("write"), temporary];
  const links = view.links.map(({ path }) => path);
  const isBelow = (path: string, folders: string[]) => folders.some((one) => path.startsWith(`${one}/`));
  // A denial of writing beats every allowance, so it cannot be used above a writable folder.
  const guarded = [...paths("none"), ...paths("read")].filter(
    (path) => isBelow(path, writable) && !writable.some((one) => isBelow(one, [path])),
  );
  return {
    // The library sets a TMPDIR that all commands would share.
    command: `exec ${quote(["/usr/bin/env", `TMPDIR=${temporary}`, ...launch.argv])}`,
    commandId: "nightloom",
    binShell: "/bin/sh",
    readConfig: {
      denyOnly: ["/"],
      literalDenyOnly: [...paths("none"), ...paths("scratch")],
      // Rules match real paths, so allowing a link such as /var shows nothing of what is behind it.
      literalAllowWithinDeny: ["/dev", ...links, ...paths("read"), ...writable],
    },
    writeConfig: {
      allowOnly: DEVICES,
      literalAllowOnly: writable,
      denyWithinAllow: [],
      literalDenyWithinAllow: guarded,
    },
    allowGitConfig: true,
    allowPty: true,
    needsNetworkRestriction: network !== undefined,
    allowLocalPorts: network && proxyPort ? [proxyPort, ...loopbackPorts(network.rules)] : [],
    allowLocalBinding: network?.rules.includes(ANY_LOCAL_PORT) ?? false,
    allowUnixSockets: [temporary, launch.cwd],
  };
}
