import { delimiter, dirname } from "node:path";
import type { Env } from "@nightloom/git";
import { managerFolders } from "./toolchains.ts";

/** Variables that name a file of trusted certificates, which the sandbox must show too. */
export const CERTIFICATES = ["SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE"];

const PLAIN = /^(LANG|LANGUAGE|LC_[A-Z]+|TZ|USER|LOGNAME|TMPDIR|JAVA_HOME|GOROOT|DOTNET_ROOT|VIRTUAL_ENV)$/;
const ADDRESS = /^(https?_proxy|npm_config_registry|pip_index_url|uv_default_index|goproxy)$/i;

const isAllowed = (name: string, value: string): boolean =>
  PLAIN.test(name) || CERTIFICATES.includes(name) || (ADDRESS.test(name) && !value.includes("@"));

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
    CI: "true",
    TERM: "dumb",
    NO_COLOR: "1",
    GIT_TERMINAL_PROMPT: "0",
    NO_PROXY: noProxy,
    no_proxy: noProxy,
  };
}
