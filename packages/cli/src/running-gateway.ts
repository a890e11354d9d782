// What `pool serve` leaves in the state folder, so that its clients and `council` can find it.
import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { GatewayAddress } from "@nightloom/gateway";

type Env = Record<string, string | undefined>;

const TOKEN_VARIABLE = "NIGHTLOOM_GATEWAY_TOKEN";
const OWNER_ONLY = { mode: 0o600 };

const tokenFile = (stateDir: string): string => join(stateDir, "gateway-token");
const urlFile = (stateDir: string): string => join(stateDir, "gateway-url");
const read = (file: string): string => (existsSync(file) ? readFileSync(file, "utf8").trim() : "");

/** The token to serve with, and where a client finds it. One from the environment is written to no file. */
export function servingToken(stateDir: string, env: Env): { token: string; source: string } {
  const given = env[TOKEN_VARIABLE]?.trim();
  if (given) return { token: given, source: `$${TOKEN_VARIABLE}` };
  const file = tokenFile(stateDir);
  if (!read(file)) writeFileSync(file, `nl-${randomBytes(24).toString("hex")}\n`, OWNER_ONLY);
  return { token: read(file), source: file };
}

/** Leaves a gateway's URL in the state folder. Returns a function that takes it away again. */
export function announceGateway(stateDir: string, url: string): () => void {
  const file = urlFile(stateDir);
  const notice = `${url}\n${process.pid}`;
  writeFileSync(file, notice, OWNER_ONLY);
  return () => {
    if (read(file) === notice) rmSync(file);
  };
}

/** Where this installation's `pool serve` is. The port of one that died may be a stranger's by now. */
export function findRunningGateway(stateDir: string, env: Env): GatewayAddress | undefined {
  const [url, pid] = read(urlFile(stateDir)).split("\n");
  if (!url || !isOursAndAlive(Number(pid))) return undefined;
  return { url, token: env[TOKEN_VARIABLE]?.trim() || read(tokenFile(stateDir)) };
}

function isOursAndAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
