import { join } from "node:path";
import { createRepository, git, scratchFolder, writeFiles } from "@nightloom/testkit";
import { expect, it } from "vitest";
import { stampRefs } from "./stamp-refs.ts";

it("changes with each move of a branch, a tag or a checkout, also as a linked worktree sees it", () => {
  const repo = createRepository(scratchFolder(), { a: "" });
  const linked = join(scratchFolder(), "linked");
  git(repo, "worktree", "add", "--detach", linked);
  const steps = [
    "branch a/b",
    "commit --allow-empty -m More",
    "tag v1",
    "pack-refs --all",
    "branch -D a/b",
    "branch --move trunk",
    "switch --detach",
    `-C ${linked} switch trunk`,
  ];
  for (const step of steps) {
    const before = stampRefs(linked);
    git(repo, ...step.split(" "));
    expect(stampRefs(linked), step).not.toBe(before);
    expect(stampRefs(repo)).toBe(stampRefs(linked));
  }
  const stamp = stampRefs(repo);
  git(writeFiles(repo, { a: "edited" }), "add", "a");
  expect([stampRefs(repo), stampRefs(scratchFolder())]).toEqual([stamp, undefined]);
});
