import { wrong } from "./bad-input.ts";

/** How a probe asks a server, and how long it waits and remembers. */
export type ServerProbeOptions = {
  /** The ids of the models that a local server serves now. */
  list: (server: string, signal: AbortSignal) => Promise<readonly string[]>;
  /** Told when a server could not be asked. */
  onFailure?: (server: string, error: unknown) => void;
  timeoutMs?: number;
  expiresAfterMs?: number;
  now?: () => number;
};

/** Whether a server serves a model. False only when the server itself lately said that it does not. */
export type ServerProbe = (server: string, model: string) => Promise<boolean>;

// To a local server, a name without a tag is the one tagged latest.
const plain = (model: string): string => model.toLowerCase().replace(/:latest$/, "");

/** Asks local servers what they serve: once a minute each, for at most 3 seconds. A failure drops nothing. */
export function createServerProbe(options: ServerProbeOptions): ServerProbe {
  const { list, onFailure, timeoutMs = 3000, expiresAfterMs = 60_000, now = Date.now } = options;
  if (typeof list !== "function") wrong("list", list, "a function");
  const answers = new Map<string, { at: number; served: Promise<Set<string> | undefined> }>();

  async function ask(server: string): Promise<Set<string> | undefined> {
    const signal = AbortSignal.timeout(timeoutMs);
    const late = new Promise<never>((_, reject) =>
      signal.addEventListener("abort", () => reject(signal.reason)),
    );
    try {
      return new Set((await Promise.race([late, (async () => list(server, signal))()])).map(plain));
    } catch (error) {
      onFailure?.(server, error);
      return undefined;
    }
  }

  return async (server, model) => {
    let answer = answers.get(server);
    if (!answer || now() - answer.at >= expiresAfterMs) {
      answer = { at: now(), served: ask(server) };
      answers.set(server, answer);
    }
    return (await answer.served)?.has(plain(model)) ?? true;
  };
}
