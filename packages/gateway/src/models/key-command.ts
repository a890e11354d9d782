import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Provider } from "./providers.ts";

/** A command may hand out a cached token that has little time left, so none is kept for long. */
const KEEP_FOR = 5 * 60_000;
const TIME_LIMIT = 60_000;

type Fetched = { at: number; key: Promise<string> };

const fetched = new WeakMap<Provider, Fetched>();

/** A provider's key. Its `apiKeyCommand` is run once for all who ask, and again if it gave the `refused` key. */
export async function keyOf(provider: Provider, refused?: string): Promise<string | undefined> {
  const command = provider.apiKeyCommand;
  if (!command) return provider.key;
  const known = fetched.get(provider);
  if (known && Math.abs(Date.now() - known.at) < KEEP_FOR) {
    const key = await known.key;
    if (key !== refused) return key;
    if (fetched.get(provider) !== known) return keyOf(provider);
  }
  const key = runKeyCommand(command).catch((error: Error) => {
    fetched.delete(provider);
    throw new Error(`providers.${provider.name}.apiKeyCommand ${error.message}`);
  });
  fetched.set(provider, { at: Date.now(), key });
  return key;
}

/** No message repeats what the command printed on standard output, which may be the key. */
async function runKeyCommand(command: string): Promise<string> {
  const options = { timeout: TIME_LIMIT, killSignal: "SIGKILL" } as const;
  const running = promisify(execFile)("sh", ["-c", command], options);
  running.child.stdin?.end();
  const { stdout } = await running.catch(({ code, killed, stderr = "" }) => {
    if (killed) throw new Error(`printed no key within ${TIME_LIMIT / 1000} s; run it by hand to see why`);
    const said = stderr.replace(/\s+/g, " ").trim().slice(0, 200);
    throw new Error(`failed with exit code ${code}: ${said || "run it by hand to see why"}`);
  });
  const key = stdout.trim();
  if (/^[!-~]+$/.test(key)) return key;
  throw new Error(key ? "printed more than a key; make it print the key alone" : "printed no key");
}
