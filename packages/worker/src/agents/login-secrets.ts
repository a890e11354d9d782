// With `login: own` the agent can read its login, so each value in it is searched for like any key.
import { constants, readFileSync, statSync } from "node:fs";
import type { Env } from "@nightloom/git";
import { redactor } from "../process/output.ts";
import { canAccess } from "../process/paths.ts";
import { locate } from "./locate.ts";
import type { Agent } from "./turn.ts";

const FIELD = /"([\w-]{1,64})"\s*:\s*"([^"\s]{6,8192})"/g;
const SECRET_NAME = /(token|key|secret|password|id)$/i;
const SECRET_LENGTH = 32;
const LARGEST_FILE = 256 * 1024;
const MOST_KEPT = 200;

/** By file, its version and all that it has held: a token that was renewed may still be valid. */
const seen = new Map<string, { version: string; values: string[] }>();

/** The values of the user's own login, if the agent uses it. Ask again when they are needed, since they change. */
export function loginSecrets(agent: Agent, host: Env): string[] {
  if (!("login" in agent) || agent.login !== "own") return [];
  const found = locate(agent, host, host.PATH);
  const login = found.kind === "found" ? found.login : undefined;
  return [...Object.values(login?.tokens ?? {}), ...valuesOf(login?.file)];
}

/** Redacts `secrets` and the values of a login file, also those that the agent gets while it works. */
export function loginRedactor(secrets: string[], file: string | undefined): (text: string) => string {
  let values = valuesOf(file);
  let redact = redactor([...secrets, ...values]);
  let isFresh = false;
  return (text) => {
    // Once for each batch of lines, since a look at the file for each line would be slow.
    if (file && !isFresh) {
      isFresh = true;
      queueMicrotask(() => {
        isFresh = false;
      });
      const latest = valuesOf(file);
      if (latest !== values) redact = redactor([...secrets, ...latest]);
      values = latest;
    }
    return redact(text);
  };
}

function valuesOf(file: string | undefined): string[] {
  if (!file) return [];
  const known = seen.get(file) ?? { version: "", values: [] };
  const stats = statSync(file, { throwIfNoEntry: false });
  const version = `${stats?.ctimeMs} ${stats?.size}`;
  if (!stats || version === known.version) return known.values;
  if (!stats.isFile() || stats.size > LARGEST_FILE || !canAccess(file, constants.R_OK)) return known.values;
  // Not parsed as JSON, since the agent may be halfway through writing it.
  const fresh = [...readFileSync(file, "utf8").matchAll(FIELD)].flatMap(([, name = "", value = ""]) =>
    SECRET_NAME.test(name) || value.length >= SECRET_LENGTH ? [value] : [],
  );
  // The oldest half stays too, so that a flood of new values cannot push the real ones out.
  const all = [...new Set([...known.values, ...fresh])];
  const values =
    all.length > MOST_KEPT ? [...all.slice(0, MOST_KEPT / 2), ...all.slice(-MOST_KEPT / 2)] : all;
  seen.set(file, { version, values });
  return values;
}
