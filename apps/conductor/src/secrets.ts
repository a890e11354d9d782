import { readFileSync, statSync } from "node:fs";
import { unescape as decode } from "node:querystring";
import type { Installation } from "@nightloom/cli/installation";
import { readToken } from "./board/tokens.ts";

type Environment = Record<string, string | undefined>;

/** Every key and token that this installation knows of. */
export function secretsOf(
  { config, providers }: Pick<Installation, "config" | "providers">,
  env: Environment = process.env,
): string[] {
  const variables = config.repos.flatMap(({ tokenEnv, app, passEnv }) => [
    ...(app ? [app.privateKeyEnv] : []),
    ...(tokenEnv ? [tokenEnv] : []),
    ...passEnv,
  ]);
  return [
    ...[...providers.values()].flatMap(({ key, headerSecrets = [] }) => [key, ...headerSecrets]),
    ...variables.map((name) => env[name]),
    ...config.repos.flatMap(({ commit }) => signingSecrets(commit.signingKey)),
    readToken(config.stateDir, "acting"),
    ...(config.database ? databaseSecrets(config.database, env) : []),
  ].filter((secret): secret is string => Boolean(secret));
}

/** Given a public key that no ssh-agent holds, ssh-keygen signs with the file beside it. */
export const privateHalfOf = (key: string): string => key.replace(/\.pub$/, "");

/** A private key's own lines. Its frame, its first line and its short last one are like other keys'. */
function signingSecrets(key: string | undefined): string[] {
  const file = key && privateHalfOf(key);
  if (!file || !statSync(file, { throwIfNoEntry: false })?.isFile()) return [];
  return readFileSync(file, "utf8")
    .split(/\r?\n/)
    .slice(2)
    .filter((line) => line.length >= 40);
}

/** A password such as "postgres" counts only inside its URL, or every change with that word would be held. */
function databaseSecrets(database: string, env: Environment): string[] {
  const url = URL.parse(database);
  const typed = url?.password ?? "";
  const passwords = [typed, decode(typed), url?.searchParams.get("password") ?? "", env.PGPASSWORD ?? ""];
  const inUrl = typed && `:${typed}@${url?.host}`;
  return [inUrl, ...passwords.filter((password) => !/^[a-z]{0,11}$/i.test(password))];
}
