// No model can check a lock file's hashes, and nobody wants to. What can do harm there is where code comes from.
import { posix } from "node:path";
import type { Exhibit } from "@nightloom/council";
import { DROPPED } from "./drop-skipped-lines.ts";

/** `manifest` names the files that a lock file follows from. `entry` finds the package that a line starts. */
type Format = { manifest: RegExp; entry: RegExp };

const NPM = /^(package\.json|pnpm-workspace\.yaml)$/;
const NPM_LOCK = { manifest: NPM, entry: /^\s*"(?:.*\/)?node_modules\/([^"]+)": \{/ };
const TOML_ENTRY = /^name = "([^"]+)"/;
const PYTHON = { manifest: /^pyproject\.toml$/, entry: TOML_ENTRY };
const JSON_ENTRY = /^\s*"([^"]+)": \{/;

const FORMATS = new Map<string, Format>([
  ["package-lock.json", NPM_LOCK],
  ["npm-shrinkwrap.json", NPM_LOCK],
  ["yarn.lock", { manifest: NPM, entry: /^"?(@?[^\s@"]+)@/ }],
  ["pnpm-lock.yaml", { manifest: NPM, entry: /^ {2}['"]?\/?(@?[^\s@'"]+)@/ }],
  ["bun.lock", { manifest: NPM, entry: /^\s*"[^"]+": \["(@?[^@"]+)@/ }],
  ["Cargo.lock", { manifest: /^Cargo\.toml$/, entry: TOML_ENTRY }],
  ["poetry.lock", PYTHON],
  ["uv.lock", PYTHON],
  ["pdm.lock", PYTHON],
  ["Pipfile.lock", { manifest: /^Pipfile$/, entry: JSON_ENTRY }],
  ["go.sum", { manifest: /^go\.mod$/, entry: /^(\S+) v/ }],
  ["go.work.sum", { manifest: /^go\.(mod|work)$/, entry: /^(\S+) v/ }],
  ["Gemfile.lock", { manifest: /^Gemfile$|\.gemspec$/, entry: /^ {4}(\S+) \(/ }],
  ["packages.lock.json", { manifest: /\.(\w\wproj|props)$/, entry: JSON_ENTRY }],
  ["pubspec.lock", { manifest: /^pubspec\.yaml$/, entry: /^ {2}(\w+):$/ }],
  ["gradle.lockfile", { manifest: /\.gradle(\.kts)?$|\.versions\.toml$/, entry: /^([^#:]+:[^:]+):/ }],
]);

const REGISTRIES = [
  "https://registry.npmjs.org/",
  "https://registry.yarnpkg.com/",
  "https://github.com/rust-lang/crates.io-index/",
  "https://index.crates.io/",
  "https://pypi.org/",
  "https://files.pythonhosted.org/",
  "https://rubygems.org/",
  "https://pub.dev/",
];

/** Anyone can put code on these, so that the repository uses one already says nothing. */
const OPEN_HOSTS = /(^|\.)(github\.com|githubusercontent\.com|gitlab\.com|bitbucket\.org|codeberg\.org)$/;
const ADDRESS = /\b[a-z]{2,8}:\/\/[^\s"',}]+/gi;
/** Funding pages and warnings in npm's formats, from which nothing is installed. */
const REMARK = /^\s*("(url|funding|deprecated)": "[^"]*",?|deprecated: .*)$/;
const OTHER_SOURCE =
  /\b(git\+|git@|(github|gitlab|bitbucket|gist|file|portal|exec|patch):\S|(git|path|directory) = |tarball: (?!https:)|source: (git|path))|^(GIT|PATH)$|"(git|path|file)": "|"resolved": "(?!https:)[^"]*[:.]/;

/** What came of the check. `packages` are those whose entries are new, for the seats to see. */
export type LockCheck = { kind: "cleared"; packages: string[] } | { kind: "unread"; reason: string };

/**
 * Clears a lock file that changed together with a manifest which the seats read, and whose new lines install only
 * from a public registry, or from a host that it used before. `text` is the whole file after the change.
 */
export function checkLockFile(lock: Exhibit, readPaths: string[], text = ""): LockCheck {
  const unread = (reason: string): LockCheck => ({ kind: "unread", reason: `a lock file ${reason}` });
  const format = FORMATS.get(posix.basename(lock.path));
  if (!format) return unread("of a kind that cannot be checked");
  const folder = posix.dirname(lock.path);
  const isManifest = (path: string): boolean =>
    format.manifest.test(posix.basename(path)) && (folder === "." || path.startsWith(`${folder}/`));
  if (!readPaths.some(isManifest)) return unread("that changed without its manifest");
  if (lock.notes.includes("deleted file")) return unread("that was deleted");

  const added = lock.lines.filter(({ mark }) => mark === "+").map((line) => line.text);
  if (added.includes(DROPPED)) return unread("whose change is too large to check");
  const known = hostsBefore(lock, text);
  const sources = added.filter((line) => format.manifest !== NPM || !REMARK.test(line));
  const doubt = sources.map((line) => doubtSource(line, known)).find(Boolean) ?? findSwap(lock, format, text);
  if (doubt) return unread(doubt);
  return {
    kind: "cleared",
    packages: [...new Set(added.flatMap((line) => format.entry.exec(line)?.[1] ?? []))],
  };
}

const addressesIn = (line: string): string[] => (REMARK.test(line) ? [] : (line.match(ADDRESS) ?? []));
const hostOf = (address: string): string => URL.parse(address)?.host ?? "";

function hostsBefore({ lines }: Exhibit, text: string): Set<string> {
  const added = new Set(lines.filter(({ mark }) => mark === "+").map((line) => line.text));
  const old = [...text.split(/\r?\n/), ...lines.map((line) => line.text)].filter((line) => !added.has(line));
  const hosts = new Set(old.flatMap(addressesIn).map(hostOf));
  return new Set([...hosts].filter((host) => host !== "" && !OPEN_HOSTS.test(host)));
}

function doubtSource(line: string, known: Set<string>): string | undefined {
  // An escape would hide an address from the tests below.
  if (/\\[^"]/.test(line)) return "with an escaped character in a new line";
  const foreign = line.match(ADDRESS)?.find((address) => {
    const url = `${URL.parse(address)?.href}/`;
    return !REGISTRIES.some((registry) => url.startsWith(registry)) && !known.has(hostOf(address));
  });
  if (foreign) return `that installs from ${hostOf(foreign) || "a path"}`;
  return OTHER_SOURCE.test(line) ? "that installs from git or from a path" : undefined;
}

/** npm and yarn install whatever an address gives, so a trusted name can be pointed at another package. */
function findSwap({ lines }: Exhibit, { entry, manifest }: Format, text: string): string | undefined {
  if (manifest !== NPM) return undefined;
  const whole = text.split(/\r?\n/);
  const after = lines.filter(({ mark }) => mark !== "-");
  const shown = new Map(after.map((line) => [line.number, line.text]));
  const ownerOf = (number: number): string | undefined => {
    for (let at = number; at > Math.max(0, number - 200); at--) {
      const name = entry.exec(shown.get(at) ?? whole[at - 1] ?? "")?.[1];
      if (name) return name;
    }
    return undefined;
  };
  for (const { number, text: line } of after.filter(({ mark }) => mark === "+")) {
    const [address] = addressesIn(line);
    const alias = /^\s*(?:resolution: "|"version": "npm:|"name": ")(@?[^@"]+)/.exec(line)?.[1];
    if (!address && !alias) continue;
    const owner = ownerOf(number);
    const path = URL.parse(address ?? "")?.pathname.replace(/%2f/gi, "/") ?? `/${alias}/-/`;
    const given = /\/((?:@[^/]+\/)?[^/]+)\/-\//.exec(path)?.[1];
    if (owner && given && given !== owner) return `that installs ${given} under the name ${owner}`;
  }
  return undefined;
}
