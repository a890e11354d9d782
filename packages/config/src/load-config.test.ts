import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, writeFiles } from "@nightloom/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ConfigError, loadConfig } from "./index.ts";

const cwd = scratchFolder();
const env = { HOME: "/home/user" };
const load = (text, options = {}) =>
  loadConfig({ cwd: writeFiles(cwd, { "nightloom.yaml": text }), env, ...options });

const CLEAN = `stateDir: ./state
providers:
  acme: { baseUrl: "http://127.0.0.1:8080/v1", api: openai, apiKeyEnv: ACME_API_KEY }
tiers:
  - { name: fast, models: [acme/small] }
  - { name: deep, models: [acme/large] }
roles:
  builder: { start: fast, upTo: deep }
  chair: deep
repos:
  - name: shop
    forge: local
    url: ./shop
    checks: [npm test]
    roles: { chair: fast }
`;

test("fills in defaults, resolves paths from the file's folder and folds overrides into a repository", () => {
  load(CLEAN);
  const config = loadConfig({ file: join(cwd, "nightloom.yaml"), cwd: "/", env });
  expect(config).toMatchObject({
    stateDir: join(cwd, "state"),
    pool: join(cwd, "pool.txt"),
    limits: { workers: 2, runSpend: 5 },
  });
  expect(config.repos[0]).toMatchObject({
    url: join(cwd, "shop"),
    issues: join(cwd, "issues"),
    chain: "verified",
    sandbox: "required",
    roles: { builder: { start: "fast", upTo: "deep" }, chair: { start: "fast" } },
  });
});

test("works with no file, and gives each folder a state folder of its own", () => {
  const [a, b] = [scratchFolder(), scratchFolder()].map(
    (folder) => loadConfig({ cwd: folder, env }).stateDir,
  );
  expect(a).toMatch(/^\/home\/user\/\.local\/state\/nightloom\//);
  expect(a).not.toBe(b);
});

test.each([
  ["CRLF and a byte order mark", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  [
    "other letter case in values",
    CLEAN.replace("forge: local", "forge: Local").replace("chair: deep", "chair: Deep"),
  ],
  [
    "numbers in quotes or with zeros",
    `${CLEAN}limits: { workers: "2", dailySpend: 25.00 }\nrefresh: { max: "50" }`,
  ],
  [
    "an anchor and a merge",
    CLEAN.replace("{ name: fast,", "&t { name: fast,").replace("{ name: deep,", "{ <<: *t, name: deep,"),
  ],
  ["a capital in a boolean", `${CLEAN}board: { enabled: True }`],
  ["CR alone", CLEAN.replaceAll("\n", "\r")],
  ["one command for a list", CLEAN.replace("[npm test]", "npm test")],
  ["a section with nothing in it", `${CLEAN}limits:\n  # workers: 4\n`],
  ["a tier written as a selector", CLEAN.replace("chair: deep", 'chair: "@deep"')],
])("reads %s like the clean file", (_, text) => {
  expect(load(text)).toEqual(load(CLEAN));
});

test("keeps text as typed where YAML would read a number or a boolean", () => {
  const { repos } = load(
    "repos: [{ checks: [true], base: 1.10, env: { PYTHON: 3.10, ID: 007, DEBUG: True } }]",
  );
  expect(repos).toMatchObject([
    { checks: ["true"], base: "1.10", env: { PYTHON: "3.10", ID: "007", DEBUG: "True" } },
  ]);
});

test("finds a checkout's file from deeper in it, but none outside it", () => {
  const outer = writeFiles(scratchFolder(), {
    "nightloom.yaml": "limits: { workers: 9 }",
    "shop/.git": "",
    "shop/nightloom.yaml": "limits: { workers: 7 }",
    "shop/src/a": "",
    "shop/own/pool.txt": "",
    "blog/.git": "",
    "plain/a": "",
  });
  const workersIn = (folder) => loadConfig({ cwd: join(outer, folder), env }).limits.workers;
  expect(["shop/src", "shop/own", "blog", "plain"].map(workersIn)).toEqual([7, 2, 2, 2]);
});

test("has one state folder, and so one budget, through any link to its folder", () => {
  const link = join(scratchFolder(), "link");
  symlinkSync(cwd, link);
  expect(load("", { file: join(link, "nightloom.yaml") }).stateDir).toBe(load("").stateDir);
});

test.each([
  ["limits:\n  worker: 3", ':2: limits.worker: unknown key; did you mean "workers"?'],
  ["\nlimts: {}", ':2: limts: unknown key; did you mean "limits"?'],
  ["limits:\n  dailySpend: $25", ":2: limits.dailySpend: write a plain number"],
  ["limits: { workers: 0 }", "write a number of at least 1"],
  ["limits:\n\tworkers: 1", ":2: Tabs are not allowed as indentation; indent with spaces"],
  ["sandbox: maybe", '"maybe" is not known; write one of auto, required, off'],
  ["pool: a\npool: b", ':2: "pool" is here twice'],
  ["repos:\n  - commit:\n      title: {{ title }}", ":3: a key must be plain text"],
  ["repos:\n  - sensitive: [*.sql]", ":2: a value that starts with * must be in quotes"],
  ["repos:\n  - checks: ! grep -r TODO src", ":2: a value that starts with ! must be in quotes"],
  ["repos: [{ url: 'file://shop/a' }]", "write a plain path"],
  ["models:\n  large: {}", ":2: models.large: name a model as provider/model"],
  ["agent: claude", "The keys here are use, path"],
  ["notify: { urlEnv: URL }", "notify.use: missing; write one of slack"],
  ["- a", "write keys with values"],
  ["```yaml\npool: a\n```", ":1: this is a Markdown fence"],
  ["limits:\n\u00a0\u00a0workers: 1", ":2: this line has a non-breaking space"],
  ["pool: “my pool.txt”", ":1: this line has curly quotes"],
  [CLEAN.replace("upTo: deep", "upto: deep"), ':8: roles.builder.upto: unknown key; did you mean "upTo"?'],
  [
    CLEAN.replace("chair: deep", "chair: depe"),
    ':9: roles.chair: no tier under "tiers" is called "depe"; did you mean "deep"?',
  ],
  [CLEAN.replace("builder:", "bilder:"), 'unknown role; did you mean "builder"?'],
  [CLEAN.replace("start: fast, upTo: deep", "start: deep, upTo: fast"), "must rise in that order"],
  [`${CLEAN}  - url: ../other/shop`, ':16: repos[1].name: "shop" is used twice'],
  ["repos:\n  - url: https://code.example/a/b", ":2: repos[0].url: add forge: github or forge: gitea"],
])("names the line and the way out: %j", (text, message) => {
  expect(() => load(text)).toThrow(message);
});

test.each(["sk-pasted-key", "gsk_pasted0Key1That2Is3A4Name"])(
  "does not repeat %s, pasted in place of its variable's name",
  (key) => {
    expect(() => load(`providers: { acme: { apiKeyEnv: ${key} } }`)).toThrow(/^(?!.*pasted).*not its value/);
  },
);

test("refuses a named file that is missing, a .yml twin and a huge file", () => {
  expect(() => load("", { file: "other.yaml" })).toThrow("other.yaml: no such file");
  expect(() => loadConfig({ cwd: writeFiles(scratchFolder(), { "nightloom.yml": "" }), env })).toThrow(
    "rename it",
  );
  expect(() => load("#".repeat(300_000))).toThrow("larger than 256 KB");
});

test("reads a file at the size limit without searching it quadratically", () => {
  const long = (piece) => piece.repeat(240_000 / piece.length);
  for (const text of [
    `${long(" ")}a: 1`,
    `repos: [{ url: "https://${long(":")}" }]`,
    `repos: [{ url: "${long("a@")}", forge: gitea }]`,
  ])
    expect(() => load(text)).toThrow(ConfigError);
});

test("any damage to the file gives a configuration or a ConfigError that names the file", async () => {
  const scraps = fc.constantFrom(
    "",
    ":",
    "\n",
    "- ",
    "[",
    "{",
    "*a",
    "&a ",
    "\t",
    '"',
    "~",
    "__proto__: ",
    "<<: ",
    "!!set ",
  );
  await fc.assert(
    fc.property(fc.nat(CLEAN.length), fc.nat(12), scraps, (at, cut, scrap) => {
      try {
        expect(load(CLEAN.slice(0, at) + scrap + CLEAN.slice(at + cut)).limits.workers).toBe(2);
      } catch (error) {
        expect(error).toBeInstanceOf(ConfigError);
        expect(error.message).toMatch(/^nightloom\.yaml:/);
      }
    }),
    { numRuns: 300 },
  );
});
