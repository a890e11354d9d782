import { globSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { recordedCost } from "@nightloom/runs";
import { openStore } from "@nightloom/store";
import { askModel, createNight, git, startProvider, writeFiles } from "@nightloom/testkit";
import { expect, test, vi } from "vitest";

const TIERS = [
  { name: "fast", models: ["acme/alpha"] },
  { name: "mid", models: ["acme/beta"] },
  { name: "deep", models: ["acme/gamma"] },
];
const queued = (...labels) => ["ready-for-agent", ...labels];

test("hands a plan's text to the builder, throws the planner's edits away, and documents after the review", async () => {
  await using night = await createNight({
    issues: { 1: { labels: queued("chain:simple-sdlc") } },
    files: { "AGENTS.md": "Indent with tabs.\n" },
    agent: `brief=$(cat); case "$brief" in
      *"write a short plan"*) echo x > planner.txt; echo "Use the word zebra.";;
      *"Bring the documentation"*) echo docs > docs.md;;
      *) echo "$brief" | grep -o "zebra\\|Indent with tabs" > built.txt;; esac`,
  });
  expect((await night.json("run", "--once")).runs).toMatchObject([
    { state: "done", risk: "standard", verdict: "ship" },
  ]);
  expect(git(night.repo, "diff", "--name-only", "main", "nightloom/1-task-1")).toBe("built.txt\ndocs.md");
  expect(git(night.repo, "show", "nightloom/1-task-1:built.txt")).toBe("Indent with tabs\nzebra");
});

test("gives a scout's text to the issue once it has heard the last comment, makes no branch, and takes the label off", async () => {
  await using night = await createNight({
    issues: { 1: { labels: queued("chain:scout") } },
    agent: `echo x > x.txt; grep -o 'Look in cart.js' && exit
echo on > $SHARED/started; until [ -e $SHARED/go ]; do sleep 0.1; done; echo 'Not found'`,
  });
  const working = night.json("run", "--drain");
  await vi.waitUntil(() => night.readShared("started"), { timeout: 120_000 });
  writeFiles(join(night.stateDir, "forge/shop/comments/1"), { "late.md": "Look in cart.js" });
  writeFiles(night.shared, { go: "" });
  expect((await working).runs).toMatchObject([{ state: "done", risk: "low" }]);
  expect(night.branches()).toEqual([]);
  expect(night.readIssue(1)).not.toContain("ready-for-agent");
  const comments = globSync(join(night.stateDir, "forge/shop/comments/1/*nightloom*"));
  expect(comments.map((file) => readFileSync(file, "utf8")).join()).toContain("Look in cart.js");
});

test("counts a turn that only reads in the cost that estimates and the council go by", async () => {
  await using night = await createNight({
    issues: { 1: { labels: queued("chain:scout") } },
    agent: askModel({ model: "acme/omega", content: "Look." }),
  });
  const [{ id, cost }] = (await night.json("run", "--drain")).runs;
  const store = await openStore({ stateDir: night.stateDir, readOnly: true });
  const run = await store.runs.get(id).finally(store.close);
  expect(cost).toBeGreaterThan(0);
  expect(recordedCost(run)).toBeCloseTo(cost, 9);
});

test("refines an issue into children with lanes and dependencies, not yet queued", async () => {
  const issues = [
    { title: "Model", body: "Add it.", lane: ["src/model/"] },
    { title: "Page", body: "Show it.", lane: ["app/[id]/page.tsx"], dependsOn: [1] },
  ];
  await using night = await createNight({
    issues: { 1: { labels: queued("chain:refine") } },
    agent: `if grep -q "cannot be used"; then echo '${JSON.stringify({ issues })}'; else echo 'Two parts.'; fi`,
  });
  expect((await night.json("run", "--drain")).runs).toMatchObject([{ issue: 1, state: "done" }]);
  expect(readdirSync(join(night.folder, "issues"))).toHaveLength(3);
  expect(await night.json("plan")).toMatchObject({ admitted: [], held: [] });

  expect((await night.json("queue", "3")).declarations).toMatchObject({
    lane: { files: ["app/[id]/page.tsx"] },
    dependsOn: { issues: [2] },
    parent: { issue: 1 },
  });
  expect((await night.json("plan")).held).toMatchObject([{ issue: 3, reason: "dependency" }]);
});

test("runs a chain of the user's own, with its weight, role, brief and gate", async () => {
  await using night = await createNight({
    agent: 'if grep -q "Translate it"; then echo $NIGHTLOOM_MODEL >> model.txt; fi',
    repo: { chain: "translate" },
    config: {
      tiers: TIERS,
      roles: { translator: "fast" },
      chains: {
        translate: {
          weight: 1,
          steps: [
            {
              step: "prompt",
              role: "translator",
              brief: "Translate it.",
              gate: "test $(wc -l < model.txt) = 2",
            },
          ],
        },
      },
    },
    issues: { 1: { body: "word ".repeat(100) } },
  });
  expect((await night.json("run", "--once")).runs).toMatchObject([
    { state: "done", risk: "high", attempts: 2 },
  ]);
  expect(git(night.repo, "show", "nightloom/1-task-1:model.txt")).toBe("@mid\n@mid");
});

test("the quality chain pays an agent only when its commands fail", async () => {
  await using night = await createNight({
    agent: "touch tidy",
    repo: { quality: ["test -f tidy"] },
    config: { limits: { attempts: 1 } },
  });
  const mended = await night.json("do", "Tidy up", "--chain", "quality");
  expect(mended).toMatchObject({
    state: "done",
    issue: 0,
    attempts: 1,
    branch: expect.stringMatching(/^nightloom\/do-\w+-tidy-up$/),
  });
  expect(night.branches()).toEqual([mended.branch]);

  git(night.repo, "merge", mended.branch);
  expect(await night.json("do", "Tidy up", "--chain", "quality")).toMatchObject({
    state: "done",
    attempts: 0,
    answer: expect.stringContaining("passed"),
  });
  expect(await night.conductor("do", "Tidy up", "--chain", "qualty")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("quality"),
  });
});

test("plans each issue's risk and models, and says why one walks down or waits", async () => {
  await using local = await startProvider({ models: ["present"], reply: () => "" });
  await using night = await createNight({
    issues: {
      1: {},
      2: { labels: queued("risk:high") },
      3: { body: "File lane: `db/migrations/1.sql`" },
      4: { body: "Model: acme/omega:high", labels: queued("priority:high") },
      5: { body: "Model: acme/missing" },
      6: { labels: queued("chain:nope") },
      7: { labels: queued("repo:other") },
      8: { labels: queued("chain:prompt") },
    },
    repo: { sensitive: ["db/**"] },
    pool: "ollama/absent\nacme/beta\nacme/gamma\nacme/omega\n",
  });
  night.configure({
    config: {
      providers: { acme: { baseUrl: night.provider.url }, ollama: { baseUrl: local.url } },
      tiers: [{ name: "fast", models: ["ollama/absent"] }, ...TIERS.slice(1)],
      roles: { builder: "mid" },
      limits: { workers: 9 },
    },
  });
  const builders = ({ admitted }) =>
    admitted.map(({ issue, risk, models }) => [issue, risk, models.builder.selector]);

  const plan = await night.json("plan");
  expect(builders(plan)).toEqual([
    [4, "standard", "acme/omega:high"],
    [1, "standard", "@mid"],
    [2, "high", "@deep"],
    [3, "high", "@deep"],
  ]);
  expect(plan.held.map(({ issue, reason }) => [issue, reason])).toEqual([
    [5, "bad-declaration"],
    [6, "unroutable"],
    [7, "unroutable"],
    [8, "no-model"],
  ]);
  expect(plan.held.at(-1).detail).toContain("its server does not have it");
  expect(plan.outlook.fits).toBe(4);

  await night.pool("bench", "acme/gamma");
  expect((await night.json("plan")).admitted[2].models.builder).toMatchObject({
    selector: "@mid",
    reason: expect.stringContaining("walks down"),
  });
});

test("queue refuses a bad declaration, and leaves the issue unlabelled", async () => {
  await using night = await createNight({ issues: { 1: { body: "File lane: `../outside`", labels: [] } } });
  expect(await night.conductor("queue", "1")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("../outside"),
  });
  expect(night.readIssue(1)).not.toContain("ready-for-agent");
});

test("routes the issues of a shared tracker by their repo: labels, and shows a repository only to its providers", async () => {
  await using night = await createNight({
    issues: { 1: { labels: queued("repo:site") }, 2: { labels: queued("repo:shop") }, 3: {} },
    agent: "echo x > x.txt",
  });
  git(night.folder, "clone", "shop", "site");
  const providers = { acme: { baseUrl: night.provider.url }, other: { baseUrl: night.provider.url } };
  const repos = [
    { url: "shop", chain: "build", providers: ["other"] },
    { url: "site", chain: "build" },
  ];
  night.configure({ config: { repos, providers } });
  writeFiles(night.folder, { "pool.txt": "acme/alpha\n" });

  const { runs, held } = await night.json("run", "--drain");
  expect(runs).toMatchObject([{ repo: "site", issue: 1, state: "done" }]);
  expect(held.filter(({ issue }) => issue > 1)).toMatchObject([
    { issue: 2, reason: "no-model" },
    { issue: 3, reason: "unroutable" },
  ]);
  expect([
    night.branches(),
    git(join(night.folder, "site"), "branch", "--list", "nightloom/*").trim(),
  ]).toEqual([[], "nightloom/1-task-1"]);
});
