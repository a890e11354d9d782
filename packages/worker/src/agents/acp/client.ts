// The program that runs in the sandbox: `node client.js AGENT ARGUMENTS…`, with a `Job` on standard input.
// It prints one `Report` a line.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { Readable, Writable } from "node:stream";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { ndJsonStream, RequestError } from "@agentclientprotocol/sdk";
import type { Report } from "../adapter.ts";
import { converse } from "./converse.ts";
import type { Job } from "./job.ts";

const POLL_MS = 100;
/** How long an agent gets to save its conversation and exit. */
const EXIT_MS = 3000;

const job = (await json(process.stdin)) as Job;
const print = (report: Report | { kind: "alive" }): void => {
  process.stdout.write(`${JSON.stringify(report)}\n`);
};

const cancelled = new AbortController();
setInterval(() => existsSync(job.lifeline) || cancelled.abort(), POLL_MS).unref();

const [program = "", ...args] = process.argv.slice(2);
const agent = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
await once(agent, "spawn");
const exited = once(agent, "exit");

let code = 0;
try {
  const stream = ndJsonStream(Writable.toWeb(agent.stdin), Readable.toWeb(agent.stdout));
  await Promise.race([
    converse(stream, job, print, cancelled.signal),
    // A child of the agent may keep its output open.
    exited.then(() => sleep(500)).then(() => Promise.reject(new Error("the agent exited"))),
  ]);
} catch (error) {
  if (error instanceof RequestError) print(refusal(error));
  else {
    console.error(`Its Agent Client Protocol connection broke: ${(error as Error).message}`);
    code = 1;
  }
}

agent.stdin.end();
await Promise.race([exited, sleep(EXIT_MS)]);
process.stdout.write("", () => process.exit(code && (agent.exitCode || code)));

function refusal({ code, message, data }: RequestError): Report {
  const text = data ? `${message} ${JSON.stringify(data)}` : message;
  const needsLogin = code === RequestError.authRequired().code;
  return { kind: "error", message: text, cause: needsLogin ? "login" : undefined };
}
