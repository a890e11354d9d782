import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  commitFiles,
  councilReply,
  councilStage,
  createRepository,
  git,
  runBin,
  scratchFolder,
  startProvider,
  writeFiles,
} from "@nightloom/testkit";
import { expect, it, vi } from "vitest";
import { DIFF, FAULT, findsFault, setUp } from "./set-up.ts";

const REVIEW = ["review", "--diff", "change.diff", "--json"];

it("reviews a diff, saves the run privately, and learns from a mark", async () => {
  const { council, provider } = await setUp();
  const { stdout, stderr, exitCode } = await council(["review", "--diff", "-", "--json"], { input: DIFF });
  const result = JSON.parse(stdout);

  expect(exitCode).toBe(0);
  expect(result).toMatchObject({ verdict: "fix", gateway: "in process", decidedBy: { kind: "chair" } });
  expect(result.findings).toMatchObject([{ ...FAULT, status: "confirmed", agree: 2 }]);
  expect(result.cost).toBeCloseTo((provider.billed.input + provider.billed.output * 5) / 1e6, 9);
  expect(stderr).toContain("seat-1 acme/one: reviewed");
  const modes = readdirSync(result.folder).map((name) => statSync(join(result.folder, name)).mode & 0o777);
  expect([statSync(result.folder).mode & 0o777, ...new Set(modes)]).toEqual([0o700, 0o600]);

  expect((await council(["mark", result.findings[0].id, "wrong"])).stdout).toContain(
    "Marked wrong: cart.js:2",
  );
  const { stdout: table } = await council(["ledger"]);
  expect(table).toMatch(/acme\/one +1 +100% +100% +1 of 1/);
  expect(table).toContain("from 1 marked finding");
});

it("reviews the working tree from a subfolder, with only the providers that may see it, and exits 1 under --fail-on", async () => {
  const folder = createRepository(scratchFolder(), { "cart.js": "a\nb\n", "docs/a.md": "a\n" });
  const { council, provider } = await setUp({
    folder,
    config: "repos: [{ url: ., providers: [acme, bolt] }]",
  });
  commitFiles(folder, { "REVIEW.md": "Mind the cents." });
  writeFiles(folder, { "cart.js": "a\nc\n" });
  const { stdout, exitCode } = await council(["review", "--fail-on", "major", "-o", "out.sarif"], {
    cwd: join(folder, "docs"),
  });

  expect(exitCode).toBe(1);
  expect(stdout).toContain(`blocker cart.js:2 ${FAULT.title}`);
  expect(stdout).toContain("Verdict: fix.");
  expect(new Set(provider.requests.map(({ model }) => model))).toEqual(new Set(["one", "two"]));
  expect(JSON.parse(readFileSync(join(folder, "docs/out.sarif"), "utf8")).runs[0].results).toHaveLength(1);
});

it("reads a branch's callers, and tells what is new, what stands and what was mended, less what was marked wrong", async () => {
  const folder = createRepository(scratchFolder(), {
    "cart.js": "export function load() {\n  return read();\n}\n",
    "page.js": "import { load } from './cart.js';\nshow(load().items);\n",
    ".gitignore": "state/\n",
  });
  const caller = { file: "page.js", line: 2, severity: "blocker", title: "The caller does not await load" };
  const [name, test, slow] = [
    { file: "cart.js", line: 1, title: "The name is misleading" },
    { title: "No test covers this" },
    { file: "cart.js", line: 2, title: "Every call reads the disk" },
  ];
  let findings = [caller, name, test];
  const { council, provider } = await setUp({
    folder,
    reply: ({ prompt }) => councilReply(prompt, { findings }),
  });
  commitFiles(folder, {});
  git(folder, "switch", "-c", "topic");
  commitFiles(folder, { "cart.js": "export async function load() {\n  return read();\n}\n" });
  const seats = ["--seat", "one", "--seat", "two", "--seat", "four"];
  const first = JSON.parse((await council(["review", "--base", "main", "--json", ...seats])).stdout);
  expect(first.seats.map(({ model }) => model)).toEqual(["acme/one", "bolt/two", "dune/four"]);
  expect([first.verdict, provider.requests.length]).toEqual(["fix", 4]);
  expect(provider.requests[0].prompt).toContain("show(load().items);");

  await council(["mark", first.findings.find(({ title }) => title === name.title).id, "wrong"]);
  commitFiles(folder, { "cart.test.js": "load();\n" });
  findings = [caller, name, slow];
  const { stdout } = await council(["review", "--base", "main"]);
  expect(stdout).toMatch(/New since.*reads the disk.*Still standing.*not await.*Mended:.*No test covers/s);
  expect(stdout).not.toContain(name.title);

  const empty = await council(["review"]);
  expect([empty.exitCode, empty.stdout]).toEqual([3, expect.stringContaining("The change is empty")]);
});

it("is undecided, with exit 3, when seats give garbage, fail or hang", async () => {
  const replies = { one: "LGTM, ship it!", two: { status: 500 }, three: "", four: { fault: "silence" } };
  const { council } = await setUp({
    reply: ({ model }) => replies[model],
    config: "council: { timeoutSeconds: 1 }",
  });
  const { stdout, exitCode } = await council([
    ...REVIEW,
    "--fail-on",
    "never",
    ...["acme/one", "bolt/two", "core/three", "dune/four"].flatMap((seat) => ["--seat", seat]),
  ]);
  expect(exitCode).toBe(3);
  expect(JSON.parse(stdout)).toMatchObject({ verdict: "undecided", uncovered: ["cart.js"] });
});

it("leaves a partial report on Ctrl-C, and resumes without paying twice", async () => {
  let hold = true;
  const { council, stages } = await setUp({
    reply: (request) =>
      hold && councilStage(request.prompt) === "judgement" ? { fault: "silence" } : findsFault(request),
  });
  const first = council(REVIEW);
  await vi.waitFor(() => expect(stages()).toContain("judgement"), { timeout: 90_000 });
  first.kill("SIGINT");
  const { stdout, exitCode } = await first;
  const partial = JSON.parse(stdout);
  expect(exitCode).toBe(130);
  expect(partial).toMatchObject({
    verdict: "undecided",
    undecided: { cause: "interrupted" },
    findings: [FAULT],
  });
  expect(readFileSync(join(partial.folder, "report.html"), "utf8")).toContain(FAULT.title);

  const other = await council(["review", "pool.txt", "--resume", partial.folder]);
  expect([other.exitCode, other.stderr]).toEqual([
    2,
    expect.stringContaining("no saved run about this change"),
  ]);

  hold = false;
  expect(JSON.parse((await council(["review", "--resume", "--json"])).stdout).verdict).toBe("fix");
  expect(stages().filter((stage) => stage === "review")).toHaveLength(3);
});

it("seats a council from a key alone, and a dry run contacts nobody", async () => {
  await using provider = await startProvider({ key: "dummy", reply: findsFault });
  const cwd = writeFiles(scratchFolder(), {
    "change.diff": DIFF,
    "nightloom.yaml": `providers: { anthropic: { baseUrl: "${provider.url}", apiKeyEnv: ANTHROPIC_API_KEY } }`,
  });
  const council = async (args) =>
    JSON.parse((await runBin("council", args, { cwd, env: { ANTHROPIC_API_KEY: "dummy" } })).stdout);

  const plan = await council([...REVIEW, "--dry-run"]);
  expect(plan.estimate.likely).toBeGreaterThan(0);
  expect(provider.requests).toEqual([]);

  const result = await council(REVIEW);
  expect(result).toMatchObject({ verdict: "ship", likeness: expect.stringContaining("one family") });
  expect(result.seats.map(({ model }) => model)).toEqual(plan.seats.map(({ model }) => model));
});

it("runs no command from a configuration that is part of the change", async () => {
  const cwd = writeFiles(createRepository(scratchFolder(), { "pool.txt": "acme/one\n" }), {
    "nightloom.yaml": "providers: { acme: { baseUrl: 'http://127.0.0.1:1', apiKeyCommand: touch ran } }",
  });
  const { stderr, exitCode } = await runBin("council", ["review"], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("its apiKeyCommand would run here")]);
  expect(readdirSync(cwd)).not.toContain("ran");
});

it("makes no call when what is left of the day's limit cannot pay for the reviews", async () => {
  const { council, provider } = await setUp({ config: "limits: { dailySpend: 0.01 }" });
  const { stdout, exitCode } = await council(["review", "--diff", "change.diff"]);
  expect(stdout).toContain("what is left of limits.dailySpend");
  expect([exitCode, provider.requests.length]).toEqual([3, 0]);
});

it.each([
  [["review"], "is not in a git repository"],
  [["review", "notes.txt"], "there is no model to seat; set a key"],
  [["review", "notes.txt", "-o", "missing/out.html"], "--output: cannot write"],
  [["mark", "00000000", "real"], 'no finding has the id "00000000"'],
])("exits 2 and says what to do: %j", async (args, message) => {
  const { stderr, exitCode } = await runBin("council", args, {
    cwd: writeFiles(scratchFolder(), { "notes.txt": "Hello\n" }),
  });
  expect(stderr).toContain(message);
  expect(exitCode).toBe(2);
});
