// show, tail and report, on one night that has a run of each kind.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  ASK_MODEL,
  addMachine,
  councilReply,
  createNight,
  git,
  peer,
  startPostgres,
} from "@nightloom/testkit";
import { execa } from "execa";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const postgres = peer("postgres");
const until = (check) => vi.waitFor(check, { timeout: 100_000, interval: 50 });

test("follows a night live, reports it, and gives back the work of a failed run", async () => {
  let calls = 0;
  await using night = await createNight({
    issues: {
      1: { title: "Paint \u001b[2Jit", body: "File lane: `a.txt`" },
      2: {},
      3: {},
      4: { body: "Depends on: #1" },
      5: { body: "File lane: `../etc`" },
    },
    agent: `case $NIGHTLOOM_ISSUE in
      1) touch $SHARED/started; until [ -e $SHARED/go ]; do sleep 0.1; done; ${ASK_MODEL} >/dev/null; echo blue > a.txt; echo Painted;;
      2) printf 'kept \\033]0;hidden\\007\\n' > broken.txt;;
      3) echo "NEEDS ANSWER: Which colour?";;
    esac`,
    reply: ({ prompt }) => (calls++ === 0 ? { status: 429 } : (councilReply(prompt) ?? "Hello")),
    repo: {
      chain: "build-test-review",
      checks: ["! test -e broken.txt || { echo 2 + 2 = $((2 + 3)); false; }"],
    },
    config: { limits: { attempts: 1, workers: 3 } },
  });
  const draining = night.conductor("run", "--drain");
  await until(() => expect(existsSync(join(night.shared, "started"))).toBe(true));
  const tail = night.conductor("tail", "1");
  await new Promise((resolve) => tail.stdout?.once("data", resolve));
  writeFileSync(join(night.shared, "go"), "");
  const [followed] = await Promise.all([tail, draining]);
  expect(followed.exitCode).toBe(0);
  expect(followed.stdout).toMatch(/build, attempt 1.*failed over from acme\/\w+.*verdict: ship.*run ended$/s);

  const [good, failed, diff, page, report, all, unknown] = await Promise.all([
    night.conductor("show", "shop#1"),
    night.json("show", "2"),
    night.conductor("show", "2", "--diff"),
    night.conductor("report"),
    night.json("report", "--since", "0m"),
    night.conductor("tail", "--no-follow", "--json", "--lines", "1000"),
    night.conductor("show", "9"),
  ]);
  expect(good.stdout).toMatch(
    /^shop#1 Paint it\nready on nightloom\/1-.*lane +a.txt \(from the body\).*failed over from.*1\. passed.*ship on.*Cost: \$0\.0/s,
  );
  expect(failed).toMatchObject({
    state: "failed",
    next: expect.stringContaining("conductor retry 2"),
    checks: [{ passed: false, failsOnBase: false, output: expect.stringContaining("2 + 2 = 5") }],
    timeline: [{ step: "prepare" }, { step: "build", status: "ok" }, { step: "test", status: "failed" }],
  });
  await execa(failed.kept.fetch, { shell: true, cwd: night.repo });
  expect(git(night.repo, "show", `kept/${failed.id}:broken.txt`)).toContain("kept");
  expect(diff.stdout).toContain("+kept ␛]0;hidden\ufffd");

  expect(page.stdout).toMatch(
    /1 done, 3 for you, \$0\.0.*Needs you.*#2.*#3.*Which colour\?.*#5.*Done.*#1.*ready to merge.*dependency: shop#4/s,
  );
  // What still waits for a person is reported however old it is.
  expect(report).toMatchObject({
    needsYou: [{ issue: 2 }, { issue: 3 }],
    done: [{ issue: 1 }],
    spent: { total: 0 },
  });
  const ends = String(all.stdout)
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type === "run-end");
  expect(ends.map(({ status }) => status).sort()).toEqual(["failed", "ok", "paused"]);
  expect(unknown).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("#9 has no run") });
});

describe.skipIf(postgres.absent)(`on PostgreSQL ${postgres.note}`, () => {
  test("shows a run that another machine did, with its timeline and its change", async () => {
    const server = await startPostgres();
    onTestFinished(() => server.close());
    await using night = await createNight({
      agent: `${ASK_MODEL}; echo blue > a.txt`,
      repo: { checks: ["test ! -e a.txt"] },
      config: { database: await server.createDatabase(), limits: { attempts: 1 } },
    });
    const other = addMachine(night, "other");
    await night.conductor("run", "--drain");

    const [shown, tail, report] = await Promise.all([
      other.json("show", "1", "--diff"),
      other.conductor("tail", "1"),
      other.json("report"),
    ]);
    expect(shown.diff).toContain("+blue");
    expect(shown.kept).toEqual({
      ref: `refs/nightloom/runs/${shown.id}`,
      commit: shown.head,
      files: ["a.txt"],
    });
    expect(shown.timeline[1].events).toContainEqual(expect.objectContaining({ name: "model.call" }));
    expect(tail.stdout).toMatch(/run failed$/);
    expect(report).toMatchObject({ needsYou: [{ issue: 1 }], spent: { total: shown.cost } });
  });
});
