import { git } from "@nightloom/testkit";
import { expect, it } from "vitest";
import { createFleet, describeFleet, gate, WRITE } from "./stage.ts";

describeFleet("stacks in a fleet", () => {
  it("moves a layer on a machine that never saw the branch under it", async () => {
    await using fleet = await createFleet({
      agent: WRITE,
      issues: { 1: {}, 2: { body: "Depends on: #1" } },
      repo: { stack: 2, checks: [`[ $NIGHTLOOM_ISSUE = 1 ] || { ${gate("check")}; }`] },
    });
    const { repo } = fleet.night;
    const first = fleet.start(fleet.a);
    await fleet.reached("check");
    first.process.kill("SIGTERM");
    await first.process;
    fleet.open("check");
    git(repo, "merge", "--squash", "nightloom/1-task-1");
    git(repo, "commit", "--no-edit");
    git(repo, "branch", "-D", "nightloom/1-task-1");

    const { runs } = await fleet.b.json("run", "--drain");
    expect(runs).toMatchObject([{ issue: 2, state: "done", machine: "b", base: { ref: "main" } }]);
    expect(git(repo, "rev-parse", "nightloom/2-task-2^")).toBe(git(repo, "rev-parse", "main"));
    expect(git(repo, "diff", "--name-only", "main", "nightloom/2-task-2")).toBe("file-2.txt");
    expect(fleet.lines("built")).toEqual(["1 a", "2 a"]);
  });
});
