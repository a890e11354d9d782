// Runs on whatever Node the user has, so it uses nothing newer than Node 18.
import module from "node:module";
import { fileURLToPath } from "node:url";

const OLDEST = { major: 22, minor: 19 };

/** Starts a bin's built entry: here on a Node that is new enough, and otherwise under a newer one from npm. */
export async function launch(entry: URL): Promise<void> {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < OLDEST.major || (major === OLDEST.major && minor < OLDEST.minor)) {
    // Help loads only the argument parser, which needs no more than this, and two Nodes would take twice as long.
    if ("getBuiltinModule" in process && onlyAsks(process.argv.slice(2))) return import(entry.href);
    const { relaunch } = await import("./relaunch.ts");
    return relaunch(entry, `${OLDEST.major}.${OLDEST.minor}`);
  }
  if (process.env.NIGHTLOOM_RELAUNCHED) dieWithLauncher();
  // Beside the installed code, so only someone who can change that code can write to the cache.
  // Where the folder cannot be made, Node goes on without one.
  module.enableCompileCache(fileURLToPath(new URL("../node_modules/.cache/compiled", entry)));
  if (hasNetworkSettings() && !onlyAsks(process.argv.slice(2))) await useNetworkSettings();
  await import(entry.href);
}

function hasNetworkSettings(): boolean {
  const names = /^(https?_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i;
  return Object.keys(process.env).some((name) => names.test(name));
}

/** Sets up the proxy and the certificate authorities here, once, for every call that a bin makes. */
async function useNetworkSettings(): Promise<void> {
  const network = await import("@nightloom/gateway/network");
  await network.useNetworkSettings(process.env).catch(({ message }: Error) => {
    console.error(`error: ${message}`);
    process.exit(2);
  });
}

/** Whether the arguments are a command's name and then a request for help, or only one for the version. */
function onlyAsks(args: string[]): boolean {
  return /^(?:(?:[a-z]+ )*(?:--help|-h)|--version|-V)$/.test(args.join(" ")) && !/ /.test(args.join(""));
}

/** SIGKILL cannot be passed on, and a daemon that outlived it would go on spending unseen. */
function dieWithLauncher(): void {
  delete process.env.NIGHTLOOM_RELAUNCHED;
  const die = () => process.kill(process.pid, "SIGKILL");
  if (process.connected === false) die();
  process.once("disconnect", die);
  process.channel?.unref();
}
