// People move a pull request's branch and its base on a real forge, also while the conductor is at work.
import { ASK_MODEL, createNight, git, peer, startGitea } from "@nightloom/testkit";
import { describe, expect, test } from "vitest";

const gitea = peer("gitea");

describe.skipIf(gitea.absent)(`on Gitea ${gitea.note}`, () => {
  test("commits are the token's, follow a renamed base, keep a person's push, and can be rebased in", async () => {
    await using forge = await startGitea();
    const remote = await forge.createRepository({ files: { "a.txt": "0\n" } });
    const branch = "nightloom/1-paint-it";
    const meanwhile = [];
    await using night = await createNight({
      issues: {},
      agent: `grep -q "left its markers" && echo both > a.txt || echo ours > a.txt; ${ASK_MODEL}`,
      reply: async () => {
        await meanwhile.shift()?.();
        return "Done.";
      },
      repo: { forge: "gitea", url: remote.options.url, tokenEnv: "FORGE_TOKEN", mergeMethod: "rebase" },
      env: { FORGE_TOKEN: remote.options.token },
    });
    await remote.createIssue({ title: "Paint it", labels: ["ready-for-agent"] });
    await night.conductor("run", "--drain");

    await remote.push("trunk", { "a.txt": "theirs\n" });
    await remote.api("maintainer", "PATCH", "", { default_branch: "trunk" });
    await remote.deleteBranch("main");
    meanwhile.push(() => remote.push(branch, { "b.txt": "a person's\n" }));
    await night.conductor("run", "--drain");

    const [pull, ...others] = (await remote.pulls()).filter(({ state }) => state === "open");
    expect([pull.base.ref, others]).toEqual(["trunk", []]);
    const commits = await remote.api("maintainer", "GET", `/pulls/${pull.number}/commits`);
    expect(commits.map(({ author, parents }) => [author?.login, parents.length])).toEqual([
      [undefined, 1],
      ["bot", 1],
    ]);
    await remote.mergePull(pull.number, "rebase");
    expect(git(await remote.fetch(), "show", "origin/trunk:a.txt", "origin/trunk:b.txt")).toBe(
      "both\na person's",
    );
  });
});
