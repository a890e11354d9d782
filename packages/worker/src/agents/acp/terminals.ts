import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type ClientApp,
  type CreateTerminalRequest,
  RequestError,
  type TerminalExitStatus,
  type TerminalOutputResponse,
} from "@agentclientprotocol/sdk";

const MAX_OUTPUT = 1_000_000;
/** How long to wait for the end of output that a background process holds open. */
const DRAIN_MS = 500;

type Terminal = { read(): TerminalOutputResponse; ended: Promise<TerminalExitStatus>; kill(): void };

/** Runs commands for an agent, as children of the client. What is left of them ends with the turn. */
export function serveTerminals(app: ClientApp): void {
  const terminals = new Map<string, Terminal>();
  const find = ({ terminalId }: { terminalId: string }): Terminal => {
    const terminal = terminals.get(terminalId);
    if (!terminal) throw RequestError.resourceNotFound(terminalId);
    return terminal;
  };

  app
    .onRequest("terminal/create", async ({ params }) => {
      const terminalId = crypto.randomUUID();
      terminals.set(terminalId, await startTerminal(params));
      return { terminalId };
    })
    .onRequest("terminal/output", ({ params }) => find(params).read())
    .onRequest("terminal/wait_for_exit", ({ params }) => find(params).ended)
    .onRequest("terminal/kill", ({ params }) => find(params).kill())
    .onRequest("terminal/release", ({ params }) => {
      find(params).kill();
      terminals.delete(params.terminalId);
    });
}

async function startTerminal(request: CreateTerminalRequest): Promise<Terminal> {
  const { command, args = [], env = [], cwd, outputByteLimit } = request;
  const child = spawn(command, args, {
    cwd: cwd ?? undefined,
    env: { ...process.env, ...Object.fromEntries(env.map(({ name, value }) => [name, value])) },
    // Some agents send a whole command line, with no arguments.
    shell: args.length === 0,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  await once(child, "spawn");

  const limit = Math.min(outputByteLimit ?? MAX_OUTPUT, MAX_OUTPUT);
  let output = Buffer.alloc(0);
  let truncated = false;
  const keep = (chunk: Buffer): void => {
    output = Buffer.concat([output, chunk]);
    if (output.length <= limit) return;
    truncated = true;
    output = output.subarray(output.length - limit);
  };
  child.stdout.on("data", keep);
  child.stderr.on("data", keep);

  let exitStatus: TerminalExitStatus | undefined;
  const closed = once(child, "close");
  const ended = once(child, "exit").then(async ([exitCode, signal]) => {
    await Promise.race([closed, sleep(DRAIN_MS)]);
    exitStatus = { exitCode, signal };
    return exitStatus;
  });

  return {
    ended,
    // The cut may have gone through a character.
    read: () => ({ output: output.toString().replace(/^\uFFFD+/, ""), truncated, exitStatus }),
    kill() {
      const isRunning = child.exitCode === null && child.signalCode === null;
      if (child.pid && isRunning) process.kill(-child.pid, "SIGKILL");
    },
  };
}
