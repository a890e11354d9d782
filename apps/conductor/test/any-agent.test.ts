import { join } from "node:path";
import { createNight, git, peer, ROOT } from "@nightloom/testkit";
import { expect, test } from "vitest";

const [qwen, bwrap] = [peer("qwen"), peer("bwrap")];

test.skipIf(qwen.absent || bwrap.absent)(
  `one ACP agent plans and another builds ${qwen.note} ${bwrap.note}`,
  async () => {
    const input = { command: "echo built > a.txt" };
    await using night = await createNight({
      reply: ({ turn }) =>
        turn === 0 ? { toolCalls: [{ name: "run_shell_command", input }] } : "TITLE: Build it",
      repo: { chain: "plan-build" },
      config: {
        agent: { acp: [qwen.path, "--acp"] },
        roles: { planner: { agent: { acp: ["node", join(ROOT, "packages/worker/test/acp-agent.ts")] } } },
      },
    });
    const { stdout, stderr } = await night.conductor("run", "--drain", "--verbose");

    const [branch] = night.branches();
    expect(git(night.repo, "log", "-1", "--format=%s", branch), `${stdout}${stderr}`).toBe("Build it");
    expect(git(night.repo, "show", `${branch}:a.txt`)).toBe("built");
    expect(JSON.stringify(night.provider.requests[0].messages)).toContain("Prose needs no requests.");
    expect(`${stdout}${stderr}`).toContain("run_shell_command echo built > a.txt");
    expect((await night.conductor("show", "1")).stdout).toContain("the budget does not cover");
  },
);
