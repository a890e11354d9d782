/** The environment of this process, or a stand-in for it. */
export type Env = Record<string, string | undefined>;

// Set when we are started from a git hook or alias. They would point git at another repository.
const LOCATION = /^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR|NAMESPACE|PREFIX|TRACE.*)$/;

/** Adds settings as environment variables, after any that `env` has: no file or command line holds them. */
export function withSettings(env: Env, settings: Record<string, string>): Env {
  const result = { ...env };
  let count = Number(env.GIT_CONFIG_COUNT ?? 0);
  for (const [key, value] of Object.entries(settings)) {
    result[`GIT_CONFIG_KEY_${count}`] = key;
    result[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return { ...result, GIT_CONFIG_COUNT: String(count) };
}

/** An environment in which git reads none of the user's settings, hooks or filters. */
export function isolatedEnv(host: Env): Env {
  const env = {
    PATH: host.PATH,
    LC_ALL: "C",
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ATTR_NOSYSTEM: "1",
  };
  return withSettings(env, {
    "core.hooksPath": "/dev/null",
    "core.quotePath": "false",
  });
}

/** An environment with the user's own settings and credentials. git answers in English and asks nothing. */
export function userEnv(host: Env): Env {
  const inherited = Object.entries(host).filter(([name]) => !LOCATION.test(name));
  return {
    ...Object.fromEntries(inherited),
    LC_ALL: "C",
    GIT_TERMINAL_PROMPT: "0",
    GIT_OPTIONAL_LOCKS: "0",
  };
}
