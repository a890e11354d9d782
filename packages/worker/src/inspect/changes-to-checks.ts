import { basename, dirname, join } from "node:path/posix";
import { isDeepStrictEqual } from "node:util";
import type { FileChange } from "../git/history.ts";
import { configuresChecks, findPartReader } from "./check-files.ts";
import {
  followCommands,
  isScriptReached,
  parseManifest,
  type Reach,
  type ReadFile,
  SCRIPT_KEYS,
} from "./follow-commands.ts";
import { isNamedAsTest, type Notice } from "./weakened-tests.ts";

type Question = {
  /** The commands of `setup` and of the checks. */
  commands: string[];
  changes: FileChange[];
  /** Read a file on the base, and on the head. */
  before: ReadFile;
  after: ReadFile;
};

/** CI most often runs these scripts, and its own commands are not known here. */
const USUAL_SCRIPTS = "test lint check typecheck ci verify";
const TOOL_KEYS =
  "jest mocha ava tap c8 nyc babel eslintConfig eslintIgnore prettier xo standard wireit workspaces config";
const DEPENDENCY_KEYS = ["dependencies", "devDependencies", "overrides", "resolutions"];
// Anything but a version: a path, an address, or another package's name.
const STAND_IN = /^(?!workspace:|catalog:).*[:/]/;
const EXIT = /\b(?:_?exit|exitCode|quit|SystemExit|uncaughtException|excepthook)\b|^return\b/im;
/** By its path or by its text, a script that runs checks or helps them to. */
const TOOL_PATH =
  /(^|\/)(\.|(scripts?|tools|ci|hack)\/)|test|spec|check|lint|verif|valid|style|format|fmt|assert|harness|helper|suite|build|setup|(^|[/_-])(run|runner|all|ci|env|tap|gradlew|mvnw)\b/i;
const TOOL_TEXT =
  /test|spec\b|check|lint|assert|not ok|\b(jest|mocha|bats|prove|tsc|mypy|ruff|make)\b|^\s*(exec )?"\$@"/im;
const LIST_OF_TESTS = /(test|spec|suite|skip|exclude)[^/]*\.(txt|list|lst|conf|cfg)$/i;

/** The changed files that alter what the checks run, so that their passing says less. Tests are not among them. */
export async function changesToChecks({ commands, changes, before, after }: Question): Promise<Notice[]> {
  const manifests = changes
    .map(({ path }) => path)
    .filter((path) => Object.hasOwn(SCRIPT_KEYS, basename(path)));
  const reach = await followCommands([...commands, USUAL_SCRIPTS], manifests, before);
  const words = [...reach.words];
  // A script may name its neighbour from its own folder.
  const neighbours = [...reach.programs].flatMap((script) =>
    [...reach.programs].map((other) => join(dirname(script), basename(other))),
  );
  const programs = new Set([...reach.programs, ...neighbours]);

  /** One more line is enough to end a test's program before its tests, or to hide their result. */
  async function addsExit(path: string): Promise<boolean> {
    const [old = "", now = ""] = await Promise.all([before(path), after(path)]);
    return old !== "" && now.split(EXIT).length > old.split(EXIT).length;
  }

  /** Whether a script starts this file in order to test it. */
  async function isUnderTest(path: string): Promise<boolean> {
    const isPlain = !TOOL_PATH.test(path) && (reach.indirect.has(path) || !reach.programs.has(path));
    const code = isPlain ? (await before(path))?.replace(/^\s*(#|\/\/).*/gm, "") : undefined;
    return code !== undefined && !TOOL_TEXT.test(code);
  }

  async function altersAProgram(change: FileChange): Promise<boolean> {
    if (!programs.has(change.path) || (await isUnderTest(change.path))) return false;
    return !isGrowingTest(change) || addsExit(change.path);
  }

  async function explain(change: FileChange): Promise<string | undefined> {
    const { path, status } = change;
    if (configuresChecks(path, words)) return "it configures the checks";
    if (await altersAProgram(change)) return "the checks run it";
    if (LIST_OF_TESTS.test(path) && words.some((word) => basename(word) === basename(path)))
      return "the checks read it";
    const readPart = findPartReader(path);
    if (!readPart && !manifests.includes(path)) return undefined;

    const [old = "", now = ""] = await Promise.all([before(path), after(path)]);
    if (readPart) return readPart(old) === readPart(now) ? undefined : "its settings for the checks changed";
    // A new package's scripts take nothing away from the checks, unless it lies at the top.
    return status === "added" && path.includes("/") ? undefined : compareManifests(path, old, now, reach);
  }

  const notices: Notice[] = [];
  for (const change of changes) {
    const detail = await explain(change);
    if (detail) notices.push({ path: change.path, detail });
  }
  return notices;
}

/** With `node test.js` as the check, new tests have nowhere else to go. */
function isGrowingTest({ path, status, removed, added }: FileChange): boolean {
  const isScript = /\.(sh|bash)$|(^|\/)(scripts?|bin|tools)\//.test(path);
  return isNamedAsTest(path) && !isScript && status !== "deleted" && removed === 0 && added > 0;
}

function compareManifests(
  path: string,
  oldText: string,
  newText: string,
  { words }: Reach,
): string | undefined {
  const [old, now] = [parseManifest(oldText), parseManifest(newText)];
  function changedIn(key: string): string[] {
    const [a, b] = [Object(old[key]), Object(now[key])];
    return Object.keys({ ...a, ...b }).filter((name) => !isDeepStrictEqual(a[name], b[name]));
  }

  const script = changedIn(SCRIPT_KEYS[basename(path)] ?? "").find((name) => isScriptReached(name, words));
  if (script) return `its script "${script}" changed`;
  const key = TOOL_KEYS.split(" ").find((name) => !isDeepStrictEqual(old[name], now[name]));
  if (key) return `its "${key}" settings changed`;
  const tool = DEPENDENCY_KEYS.flatMap((list) =>
    changedIn(list).filter((name) => words.has(name) && STAND_IN.test(String(Object(now[list])[name]))),
  )[0];
  return tool && `"${tool}" now comes from elsewhere`;
}
