import { delimiter, dirname, join } from "node:path";
import type { Env } from "@nightloom/git";
import { managerFolders, TOOLCHAIN_VARIABLES } from "./files/toolchains.ts";
import { REGISTRY_VARIABLE } from "./network/own-registries.ts";

/** Variables that name a file of trusted certificates, which the sandbox must show too. */
export const CERTIFICATES = [
  "SSL_CERT_FILE",
  "SSL_CERT_DIR",
  "NODE_EXTRA_CA_CERTS",
  "REQUESTS_CA_BUNDLE",
  "CURL_CA_BUNDLE",
  "PIP_CERT",
];

const PLAIN = /^(LANG|LANGUAGE|LC_[A-Z]+|TZ|USER|LOGNAME|TMPDIR)$/;
const PROXY = /^https?_proxy$/i;

function isAllowed(name: string, value: string): boolean {
  if (PROXY.test(name) || REGISTRY_VARIABLE.test(name)) return !value.includes("@");
  return PLAIN.test(name) || CERTIFICATES.includes(name) || TOOLCHAIN_VARIABLES.includes(name);
}

/** The variables of `env` that are set and have one of these names. */
export function pick(env: Env, names: string[]): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}

/** What `setup`, the agent and the checks get of the conductor's environment: an allow-list. */
export function allowedEnv(host: Env, home: string): Record<string, string> {
  const noProxy = [host.no_proxy ?? host.NO_PROXY, "localhost,127.0.0.1,::1"].filter(Boolean).join(",");
  return {
    ...pick(
      host,
      Object.keys(host).filter((name) => isAllowed(name, host[name] ?? "")),
    ),
    ...managerFolders(host),
    PATH: [host.PATH ?? "/usr/local/bin:/usr/bin:/bin", dirname(process.execPath)].join(delimiter),
    HOME: home,
    // Java takes its home from /etc/passwd, where nothing would last from one command to the next.
    GRADLE_USER_HOME: join(home, ".gradle"),
    // Maven splits this at spaces, whatever the quotes. Without it, it downloads its packages anew for each command.
    ...(!/\s/.test(home) && { MAVEN_OPTS: `-Duser.home=${home}` }),
    CI: "true",
    // Tests of terminal output fail under TERM=dumb or NO_COLOR. Colours are taken out of the logs instead.
    TERM: "xterm-256color",
    GIT_TERMINAL_PROMPT: "0",
    NO_PROXY: noProxy,
    no_proxy: noProxy,
  };
}
