// The package registries that the user's own settings name, or the base's. Their addresses go to a run; their logins do not.
import { constants, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Env } from "@nightloom/git";
import XMLBuilder from "fast-xml-builder";
import { XMLParser } from "fast-xml-parser";
import * as ini from "ini";
import * as toml from "smol-toml";
import { canAccess, isFile } from "../../process/paths.ts";

/** Variables that hold the addresses of registries. */
export const REGISTRY_VARIABLE =
  /^((corepack_npm|npm_config|yarn|bun_config)_registry|yarn_npm_registry_server|(pip|uv)_(extra_)?index_url|uv_(default_)?index|goproxy)$/i;

export type OwnRegistries = {
  /** As rules of `network`. */
  hosts: string[];
  /** Settings files for the scratch home, by path. */
  files: Record<string, string>;
  /** Files of trusted certificates that those settings name. */
  certificates: string[];
};

type Table = { [key: string]: unknown };

type Format = { parse(text: string): Table; stringify(table: Table): string };
type Warn = (message: string) => void;

type Tool = {
  /** Its file in a home folder. */
  file: string;
  /** Where its settings are. A later file wins. */
  sources(env: Env, home: string, config: string): (string | undefined)[];
  format: Format;
  /** The keys to hand on, with the names of their tables in front. */
  keys: RegExp;
};

/** Only the top level of a YAML file, which is where Yarn names its registry. */
const flatYaml: Format = {
  parse: (text) =>
    Object.fromEntries([...text.matchAll(/^(\w+): *["']?([^\s"']+)/gm)].map((m) => m.slice(1))),
  stringify: (table) =>
    Object.entries(table)
      .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
      .join(""),
};

/** pip's files let a value go on over indented lines. */
const pipIni: Format = {
  parse: (text) => ini.parse(text.replace(/\r?\n[ \t]+(?=https?:)/g, " ")),
  stringify: ini.stringify,
};

const xml: Format = {
  parse: (text) => new XMLParser({ parseTagValue: false }).parse(text),
  stringify: (table) => new XMLBuilder({ format: true }).build(table),
};

const NPM_KEYS = /^((@.+:)?registry|cafile|omit-lockfile-registry-resolved)$/;
const YARN_KEYS = /^npmRegistryServer$/;
const UV_KEYS = /^(tool\.uv\.)?((pip\.)?(extra-)?index-url|index\.(name|url|default))$/;
const CARGO_KEYS = /^(source\..+\.(replace-with|registry)|registries\..+\.index|http\.cainfo)$/;

const TOOLS: Tool[] = [
  {
    file: ".npmrc",
    sources: (env, home) => [
      "/etc/npmrc",
      join(dirname(process.execPath), "../etc/npmrc"),
      env.npm_config_globalconfig ?? env.NPM_CONFIG_GLOBALCONFIG,
      env.npm_config_userconfig ?? env.NPM_CONFIG_USERCONFIG ?? join(home, ".npmrc"),
    ],
    format: ini,
    keys: NPM_KEYS,
  },
  {
    file: ".yarnrc.yml",
    sources: (_env, home) => [join(home, ".yarnrc.yml")],
    format: flatYaml,
    keys: YARN_KEYS,
  },
  {
    file: ".config/pip/pip.conf",
    sources: (env, home, config) => [
      "/etc/pip.conf",
      join(home, ".pip/pip.conf"),
      join(config, "pip/pip.conf"),
      env.PIP_CONFIG_FILE,
    ],
    format: pipIni,
    keys: /^(global|install)\.((extra[-_])?index[-_]url|trusted[-_]host|cert)$/,
  },
  {
    file: ".config/uv/uv.toml",
    sources: (_env, _home, config) => ["/etc/uv/uv.toml", join(config, "uv/uv.toml")],
    format: toml,
    keys: UV_KEYS,
  },
  {
    file: ".cargo/config.toml",
    sources: (env, home) => [join(env.CARGO_HOME ?? join(home, ".cargo"), "config.toml")],
    format: toml,
    keys: CARGO_KEYS,
  },
  {
    file: ".m2/settings.xml",
    sources: (_env, home) => [join(home, ".m2/settings.xml")],
    format: xml,
    keys: /^settings\.(mirrors\.mirror\.(id|mirrorOf|url|blocked)|activeProfiles\.activeProfile|profiles\.profile\.(id|activation\.activeByDefault|(repositories\.r|pluginRepositories\.pluginR)epository\.(id|url|\w+\.enabled)))$/,
  },
];

/** Settings at the top of a repository. They are in the working copy, so only their hosts are needed. */
const IN_REPOSITORY: [file: string, format: Format, keys: RegExp][] = [
  [".npmrc", ini, NPM_KEYS],
  [".yarnrc.yml", flatYaml, YARN_KEYS],
  ["uv.toml", toml, UV_KEYS],
  ["pyproject.toml", toml, new RegExp(`${UV_KEYS.source}|^tool\\.(poetry|pdm)\\.source\\.url$`)],
  [".cargo/config.toml", toml, CARGO_KEYS],
  ["pom.xml", xml, /^project\.(repositories\.r|pluginRepositories\.pluginR)epository\.url$/],
];

const ADDRESS = /https?:\/\/[^\s,|"']+/g;
const LOGIN = /(?<=:\/\/)[^\s/]*@/g;
const CERTIFICATE_KEY = /(cafile|cert|cainfo)$/;

/** `env` is the conductor's environment, and `given` is what the configuration adds for commands. */
export function readOwnRegistries(env: Env, given: Env, warn: Warn): OwnRegistries {
  const home = env.HOME ?? "/";
  const config = env.XDG_CONFIG_HOME ?? join(home, ".config");
  const named = Object.entries({ ...env, ...given }).filter(([name]) => REGISTRY_VARIABLE.test(name));
  const texts = named.map(([, value]) => value ?? "");
  const files: Record<string, string> = {};
  const certificates: string[] = [];

  for (const { file, sources, format, keys } of TOOLS) {
    const keep = (key: string, value: unknown): unknown => {
      if (!keys.test(key)) return undefined;
      if (typeof value !== "string") return value;
      // Only a whole address is filled in from a variable, since a part of one may be a token.
      const text = value.replace(/^\$\{(\w+)\}$/, (_, name) => env[name] ?? "").replace(LOGIN, "");
      (CERTIFICATE_KEY.test(key) ? certificates : texts).push(text);
      return text || undefined;
    };
    const tables = sources(env, home, config).map((source) => readTable(source, format, warn));
    const kept = filter(Object.assign({}, ...tables), [], keep);
    if (kept) files[file] = format.stringify(kept as Table);
  }
  return { hosts: hostsIn(texts), files, certificates };
}

/** The hosts of the registries that a repository names. `read` must give the base's files, never an agent's. */
export async function readBaseRegistries(
  read: (path: string) => Promise<string | undefined>,
  warn: Warn,
): Promise<string[]> {
  const texts: string[] = [];
  for (const [file, format, keys] of IN_REPOSITORY) {
    const text = await read(file);
    if (!text?.includes("://")) continue;
    const table = parseTable(file, text.replace(/^\uFEFF/, ""), format, warn);
    filter(table, [], (key, value) => keys.test(key) && texts.push(String(value)));
  }
  return hostsIn(texts);
}

function hostsIn(texts: string[]): string[] {
  const urls = texts.flatMap((text) => text.match(ADDRESS) ?? []);
  // A `*` would be read as a rule for many hosts.
  const hosts = urls.flatMap((url) => URL.parse(url)?.host ?? []).filter((host) => !host.includes("*"));
  return [...new Set(hosts)];
}

function readTable(file: string | undefined, format: Format, warn: Warn): Table {
  if (!file || !isFile(file) || !canAccess(file, constants.R_OK)) return {};
  return parseTable(file, new TextDecoder().decode(readFileSync(file)), format, warn);
}

function parseTable(file: string, text: string, format: Format, warn: Warn): Table {
  try {
    return format.parse(text);
  } catch (error) {
    const fault = error instanceof toml.TomlError ? `:${error.line} is not valid TOML` : " cannot be parsed";
    warn(`${file}${fault}, so runs do not use the registries that it names.`);
    return {};
  }
}

/** A copy of some settings with only the values that `keep` gives. Nothing when there is none. */
function filter(value: unknown, path: string[], keep: (key: string, value: unknown) => unknown): unknown {
  if (typeof value !== "object" || value === null) return keep(path.join("."), value);
  if (Array.isArray(value)) {
    const items = value.map((item) => filter(item, path, keep)).filter((item) => item !== undefined);
    return items.length > 0 ? items : undefined;
  }
  const entries = Object.entries(value)
    .map(([key, item]) => [key, filter(item, [...path, key], keep)])
    .filter(([, item]) => item !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
