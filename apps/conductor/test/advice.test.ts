import { globSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createNight } from "@nightloom/testkit";
import { expect, test, vi } from "vitest";

function statusComment({ stateDir }) {
  const [file] = globSync(join(stateDir, "forge/shop/comments/1/*.md"));
  return readFileSync(file, "utf8");
}

test("advice names the settings that --config named", async () => {
  await using night = await createNight({ agent: 'echo "NEEDS ANSWER: Which?"', issues: {} });
  renameSync(join(night.folder, "nightloom.yaml"), join(night.folder, "other.yaml"));
  const quoted = [];
  for (const words of ["status", "plan", "show 9", "pause", "report", "resume --repo shop", "resume"]) {
    const { stdout, stderr } = await night.conductor(...words.split(" "), "--config", "other.yaml");
    quoted.push(...(stdout + stderr).match(/"conductor [^"]*"/g));
  }
  expect(quoted.filter((command) => !command.endsWith(' --config other.yaml"'))).toEqual([]);

  const { stdout, stderr } = await night.conductor(
    "do",
    "Round the totals",
    "--json",
    "--config",
    "other.yaml",
  );
  const { id, next } = JSON.parse(stdout);
  expect(next).toBe(`Answer with \`conductor unblock ${id} "ANSWER" --config other.yaml\`.`);
  expect(stderr).toContain(`${id} build, attempt 1`);
});

test("a retry is advised only while it is needed and would work, also on the issue", async () => {
  await using night = await createNight({ agent: "exit 1", config: { limits: { attempts: 1 } } });
  const file = join(night.folder, "issues/1-issue.md");
  const edit = (from, to) => writeFileSync(file, night.readIssue(1).replace(from, to));
  await night.conductor("run", "--drain");
  expect(statusComment(night)).toContain("conductor retry 1");

  edit("ready-for-agent", "later");
  await night.conductor("run", "--once");
  expect(statusComment(night)).not.toContain("conductor retry");
  edit("later", "ready-for-agent");
  await night.conductor("run", "--drain");
  expect(statusComment(night)).toContain("conductor retry 1");

  await night.conductor("pause");
  await night.conductor("run", "--once");
  await night.conductor("retry", "1");
  const asked = "A new run has been asked for.";
  expect(await night.json("report")).toMatchObject({ needsYou: [], held: [], stopped: [{ wait: asked }] });
  await night.conductor("run", "--once");
  expect(statusComment(night)).toContain(`${asked} It is held (paused)`);
  expect(statusComment(night)).not.toContain("conductor retry");
});

test("a run that was paused and then killed says so, also on the issue", async () => {
  await using night = await createNight({ agent: 'echo yes > "$SHARED/started"; sleep 300' });
  const killed = night.conductor("run");
  await vi.waitUntil(() => night.readShared("started"), 60_000);
  await night.conductor("pause");
  const pausedAt = new Date().toISOString();
  await vi.waitUntil(async () => (await night.json("status")).conductor.lastPassAt > pausedAt, {
    timeout: 60_000,
    interval: 300,
  });
  killed.kill("SIGKILL");
  await killed;

  await using _daemon = night.daemon();
  await vi.waitFor(
    () => expect(statusComment(night)).toMatch(/Nightloom: interrupted.*It is held \(paused\)/s),
    60_000,
  );
  const wait = expect.stringContaining("It is held (paused)");
  expect((await night.json("status")).runs).toMatchObject([{ state: "interrupted", wait }]);
});

test("a task says whose lane it waits for", async () => {
  await using night = await createNight({ agent: "echo more >> README.md" });
  await night.conductor("run", "--drain");
  const wait = expect.stringMatching(/^It is held \(lane\): .*#1/);
  expect(await night.json("do", "Reword it\nFile lane: README.md")).toMatchObject({ wait });
  expect((await night.json("report")).working).toMatchObject([{ wait }]);
});
