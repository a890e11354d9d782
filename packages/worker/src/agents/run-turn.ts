import { closeSync, openSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@nightloom/format";
import type { Env } from "@nightloom/git";
import { loadJson, saveJson } from "../copy/json-file.ts";
import type { Layout } from "../copy/layout.ts";
import { openLog } from "../process/output.ts";
import type { Runner } from "../sandbox/runner.ts";
import { ACP_LOGIN } from "./acp/adapter.ts";
import { boundEvents } from "./bound-events.ts";
import { cancelFirst } from "./cancel-first.ts";
import { compileCache } from "./compile-cache.ts";
import { conclude } from "./conclude.ts";
import { adapterOf } from "./describe.ts";
import { imageFile } from "./images.ts";
import { type Located, locate } from "./locate.ts";
import { loginRedactor } from "./login-secrets.ts";
import { prepare } from "./prepare.ts";
import { putBack, setAside } from "./set-aside.ts";
import { Transcript } from "./transcript.ts";
import type { AgentOutcome, AgentUsage, Turn } from "./turn.ts";
import { serverFailures } from "./watch-servers.ts";

type TurnSetting = {
  layout: Layout;
  runner: Runner;
  host: Env;
  cache: string | undefined;
  warn(message: string): void;
};

/** Saved as the agent goes, so that it survives a crash. */
type Conversation = {
  agent: string;
  session: string | undefined;
  messages: string[];
  /** The files of the images that it has been sent. */
  images?: string[];
  usage: AgentUsage | undefined;
};

export function lastMessages(layout: Layout): string[] {
  return loadJson<Conversation>(layout.conversation)?.messages ?? [];
}

/** Runs an agent once: in its last conversation if that is asked for and works, and else from the brief. */
export async function runTurn(turn: Turn, place: TurnSetting): Promise<AgentOutcome> {
  const found = locate(turn.agent, place.host, place.runner.env.PATH);
  if (found.kind === "missing") {
    return {
      kind: "unavailable",
      message: `${found.problem}: ${found.remedy}`,
      lastMessages: [],
      resumed: false,
    };
  }
  const earlier = loadJson<Conversation>(place.layout.conversation);
  if (turn.resume === undefined) rmSync(place.layout.conversation, { force: true });
  else if (earlier?.session && earlier.agent === nameOf(turn)) {
    const { outcome, started } = await converse(turn, place, found, earlier);
    if (started || outcome.kind !== "failed") return outcome;
    place.warn("The agent could not pick up its conversation, and started again from the brief.");
  }
  return (await converse(turn, place, found, undefined)).outcome;
}

function nameOf({ agent }: Turn): string {
  if ("use" in agent) return agent.use;
  return "acp" in agent ? agent.acp.join(" ") : "command";
}

async function converse(
  turn: Turn,
  place: TurnSetting,
  found: Extract<Located, { kind: "found" }>,
  earlier: Conversation | undefined,
) {
  const { layout, runner, warn } = place;
  const session = earlier?.session;
  const adapter = adapterOf(turn.agent);
  const cached =
    found.bundled && runner.sandboxed && place.cache && adapter
      ? compileCache(place.cache, adapter, found.argv, warn)
      : undefined;
  const program = prepare(
    turn,
    found,
    { layout, workingCopy: runner.shownPath, shared: runner.env },
    earlier,
  );
  const images = [...new Set([...(earlier?.images ?? []), ...(turn.images ?? []).map(imageFile)])];
  if (cached) {
    program.env.NODE_COMPILE_CACHE = cached;
    program.mounts.push({ path: cached, access: "read" });
  }
  const tokens = [...Object.values(found.login?.tokens ?? {}), turn.gateway.token];
  const redact = loginRedactor([...runner.secrets, ...tokens], found.login?.file);
  const log = openLog(turn.logFile, warn);

  const remember = (): void =>
    saveJson(
      layout.conversation,
      {
        agent: nameOf(turn),
        session: transcript.session ?? session,
        messages: transcript.messages,
        images,
        usage: transcript.usage ?? earlier?.usage,
      } satisfies Conversation,
      { flush: false },
    );
  // Thrown from a stream's listener, a full disk would end the whole conductor.
  const warnOnError = (action: () => void): void => {
    try {
      action();
    } catch (error) {
      warn(`The agent's progress could not be recorded: ${messageOf(error)}`);
    }
  };
  const transcript = new Transcript(adapter, {
    redact,
    log,
    warn,
    onSession: () => warnOnError(() => putBack(layout)),
    onEvent: boundEvents((event) => {
      warnOnError(remember);
      warnOnError(() => turn.onEvent?.(event));
    }),
  });

  setAside(layout, adapter?.obeys ?? []);
  const stdin = openInput(layout.input, program.input);
  const { timeoutMs, silenceMs } = turn;
  const isWaiting = (): boolean => transcript.isTesting || (turn.isWaiting?.() ?? false);
  const cancelling = adapter?.lifeline
    ? cancelFirst(join(layout.agent, adapter.lifeline), turn.signal)
    : undefined;
  const signal = cancelling ? cancelling.signal : turn.signal;
  const watch = { stdin, signal, timeoutMs, silenceMs, isWaiting, onLine: transcript.hear.bind(transcript) };
  const { exit, explain } = await runner.run(program, watch).finally(() => {
    cancelling?.close();
    closeSync(stdin);
    putBack(layout);
    return log.close();
  });

  for (const failure of serverFailures(turn.agent.mcp ?? {}, layout.agent)) warn(failure);
  const printed = transcript.end();
  const { verdict, messages, usage, active } = transcript;
  if (usage || messages.length > 0) warnOnError(remember);
  const ending = conclude({
    exit: cancelling && turn.signal?.aborted ? { kind: "stopped", why: "aborted" } : exit,
    verdict,
    answer: transcript.answer,
    wholeAnswer: turn.wholeAnswer ?? false,
    isCommand: !adapter,
    noise: [printed, ...explain(printed)].join("\n"),
    loginRemedy: "acp" in turn.agent ? ACP_LOGIN : found.login && adapter?.login?.remedy,
  });
  const outcome: AgentOutcome = {
    ...ending,
    lastMessages: messages,
    resumed: session !== undefined,
    ...(usage && { usage: usageSince(earlier?.usage, usage) }),
  };
  return { outcome, started: active };
}

function usageSince(before: AgentUsage | undefined, total: AgentUsage): AgentUsage {
  // A total that fell has been counted afresh.
  if (!before || total.input < before.input) return total;
  return {
    input: total.input - before.input,
    output: Math.max(total.output - before.output, 0),
    ...(total.cost !== undefined && { cost: Math.max(total.cost - (before.cost ?? 0), 0) }),
  };
}

/** The prompt as a file with no name: unlike a socket, it can be opened as /dev/stdin, or left unread. */
function openInput(file: string, text: string): number {
  writeFileSync(file, text);
  const descriptor = openSync(file, "r");
  rmSync(file);
  return descriptor;
}
