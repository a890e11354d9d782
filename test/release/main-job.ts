import { join } from "node:path";
import { councilReply, createNight, git, scrubbedEnv } from "@nightloom/testkit";
import { execa } from "execa";
import { expect } from "vitest";

const WRITE = { name: "write", input: { path: "greeting.txt", content: "hello\n" } };

function playModels({ prompt, tools, turn }) {
  if (tools.length === 0) return councilReply(prompt) ?? "OK";
  return turn === 0 ? { toolCalls: [WRITE] } : "Added the greeting.";
}

/** A scratch installation with the default agent, and a way to start in it the bins that the folder `bins` has. */
export async function nightWith(bins, env = {}) {
  const night = await createNight({
    issues: { 1: { title: "Add a greeting" } },
    reply: playModels,
    repo: { chain: "build-test-review", checks: ["grep hello greeting.txt"] },
  });
  const run = (bin, ...args) =>
    execa(join(bins, bin), args, {
      cwd: night.folder,
      // With no cache of the tests' own, the bins keep theirs where they do for users.
      env: scrubbedEnv(night.env.HOME, { ...night.env, NODE_COMPILE_CACHE: "", ...env }),
      extendEnv: false,
      reject: false,
    });
  return Object.assign(night, { run });
}

/** Turns an issue into a reviewed branch, and uses the other two bins on the way. */
export async function expectMainJob(night) {
  const json = async (...args) => {
    const { exitCode, stdout, stderr } = await night.run(...args, "--json");
    expect(exitCode, stderr).toBe(0);
    return JSON.parse(stdout);
  };

  const { runs } = await json("conductor", "run", "--once");
  expect(runs).toMatchObject([{ issue: 1, state: "done", verdict: "ship" }]);
  expect(git(night.repo, "show", `${runs[0].branch}:greeting.txt`)).toBe("hello");

  git(night.repo, "diff", `--output=${join(night.folder, "change.diff")}`, "main", runs[0].branch);
  expect(await json("council", "review", "--diff", "change.diff")).toMatchObject({ verdict: "ship" });
  expect((await json("pool", "status")).slots).toContainEqual(
    expect.objectContaining({ model: "acme/alpha", state: "ready" }),
  );
}
