import { pathToFileURL } from "node:url";
import { type Env, GitError, type GitResult, runGit, userEnv, withSettings } from "@nightloom/git";
import { classifyFailure, type RemoteFailure } from "./classify-failure.ts";

/** How git reaches a repository. `header` is a whole HTTP header, such as `Authorization: Basic …`. */
export type Remote = { url: string; header?: string | undefined };

/** A fetch or push failed. `unavailable` may pass by itself; `refused` needs a person. */
export class RemoteError extends Error {
  override readonly name = "RemoteError";
  readonly kind: "unavailable" | "refused";
  /** Whether other runs in the repository would be refused too, and not only this change. */
  readonly affectsAllRuns: boolean;
  readonly isTooLarge: boolean;

  constructor(message: string, failure: RemoteFailure) {
    super(message);
    this.kind = failure === "unavailable" ? "unavailable" : "refused";
    this.affectsAllRuns = failure === "refused";
    this.isTooLarge = failure === "too-large";
  }
}

type RemoteOptions = {
  settings?: Record<string, string>;
  /** The remote has the name `origin`. */
  isOrigin?: boolean;
  /** The command runs none of the remote's hooks, as a push would. */
  runsNoHooks?: boolean;
};

/** Runs a command of git that reaches the remote. */
export type RemoteGit = (args: (url: string) => string[], options?: RemoteOptions) => Promise<GitResult>;

/** A first fetch of a large repository is slow. A dead connection is noticed sooner, by its speed. */
export const TRANSFER_TIMEOUT_MS: number = 60 * 60_000;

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

export const isOnThisMachine = (url: string): boolean => url.startsWith("/") || url.startsWith("file:");

export function openRemoteGit(folder: string, remote: () => Remote | Promise<Remote>, host: Env): RemoteGit {
  return async (args, { settings, isOrigin, runsNoHooks } = {}) => {
    const { url, env } = remoteEnv(await remote(), host);
    const origin = isOrigin && { "remote.origin.url": url.startsWith("/") ? pathToFileURL(url).href : url };
    const own = { ...env, GIT_DIR: folder, GIT_REFLOG_ACTION: "fetch" };
    try {
      return await runGit(args(url), {
        cwd: folder,
        env: withSettings(own, { ...settings, ...origin }),
        local: runsNoHooks && isOnThisMachine(url),
        timeoutMs: TRANSFER_TIMEOUT_MS,
      });
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      const canBeDown = error.kind !== "failed" || !isOnThisMachine(url);
      const { failure, remedy } = classifyFailure(error.message, canBeDown);
      throw new RemoteError([remedy, `${url}: ${error.message}`].filter(Boolean).join("\n"), failure);
    }
  };
}

/**
 * The URL and environment for talking to a remote. The user's own settings apply, for their credential
 * helpers, SSH keys and proxies, apart from those that would change what is sent or run their hooks.
 */
export function remoteEnv(remote: Remote, host: Env): { url: string; env: Env } {
  const env = withSettings(userEnv(host), OVERRIDES);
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
