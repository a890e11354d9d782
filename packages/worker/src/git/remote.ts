import { type Env, withSettings } from "@nightloom/git";

/** How git reaches a repository. `header` is a whole HTTP header, such as `Authorization: Basic …`. */
export type Remote = { url: string; header?: string | undefined };

/** A fetch or push failed. `unavailable` may pass by itself; `refused` needs a person. */
export class RemoteError extends Error {
  override readonly name = "RemoteError";
  readonly kind: "unavailable" | "refused";

  constructor(message: string) {
    super(WORKFLOW.test(message) ? `${message}\n${WORKFLOW_REMEDY}` : message);
    this.kind = REFUSAL.test(message) && !PASSING.test(message) ? "refused" : "unavailable";
  }
}

const REFUSAL =
  /authentication failed|could not read (username|password)|permission.* denied|error: 40[134]|not found|does not appear to be a git repo|dubious ownership|remote rejected|host key verification|mismatched algorithms/i;
const PASSING = /cannot lock ref|failed to (update|lock)|rate limit|internal server error/i;
const WORKFLOW = /to create or update workflow|if workflow can be created or updated/;
const WORKFLOW_REMEDY =
  'Give the token write access to Workflows (a classic token: the scope "workflow"), then retry. GitHub can also ask for it when only the base has changed a workflow.';

export const isOnThisMachine = (url: string): boolean => url.startsWith("/") || url.startsWith("file:");

// Set when the conductor is started from a git hook or alias; they would point git at another repository.
const LOCATION = /^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR|NAMESPACE|PREFIX|TRACE.*)$/;

const OVERRIDES = {
  "core.hooksPath": "/dev/null",
  "core.fsmonitor": "false",
  "core.autocrlf": "false",
  "fetch.pruneTags": "false",
  "push.gpgSign": "false",
  "push.followTags": "false",
  "http.lowSpeedLimit": "1",
  "http.lowSpeedTime": "300",
};

/**
 * The URL and environment for talking to a remote. The user's own settings apply, for their credential
 * helpers, SSH keys and proxies, apart from those that would change what is sent or run their hooks.
 */
export function reach(remote: Remote, host: Env): { url: string; env: Env } {
  const inherited = Object.fromEntries(Object.entries(host).filter(([name]) => !LOCATION.test(name)));
  const env = withSettings({ ...inherited, LC_ALL: "C", GIT_TERMINAL_PROMPT: "0" }, OVERRIDES);
  if (!/^https?:\/\//i.test(remote.url)) return { url: remote.url, env };

  const url = new URL(remote.url);
  const login = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
  const header =
    remote.header ?? (url.password ? `Authorization: Basic ${Buffer.from(login).toString("base64")}` : "");
  if (!header) return { url: remote.url, env };
  // Scoped to the host, so that a submodule elsewhere never gets it.
  const scoped = { [`http.${url.origin}/.extraHeader`]: header };
  return { url: url.origin + url.pathname, env: withSettings(env, scoped) };
}
