import { createNight, peer, startProvider } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { startWebhook } from "./webhook.ts";

const [claude, bwrap] = [peer("claude"), peer("bwrap")];

test.skipIf(claude.absent || bwrap.absent)(
  `a plan's limit parks the run and holds admission until its reset ${claude.note} ${bwrap.note}`,
  async () => {
    const reset = Math.floor(Date.now() / 60_000) * 60 + 7200;
    const headers = {
      "anthropic-ratelimit-unified-status": "rejected",
      "anthropic-ratelimit-unified-reset": `${reset}`,
      "anthropic-ratelimit-unified-representative-claim": "five_hour",
    };
    await using plan = await startProvider({
      key: "dummy-claude-login",
      reply: () => ({ status: 429, headers }),
    });
    await using hook = await startWebhook();
    await using night = await createNight({
      issues: { 1: {}, 2: {} },
      config: {
        agent: { use: "claude", path: claude.path, login: "own" },
        sandbox: "required",
        network: [],
        notify: [hook.target],
        limits: { workers: 1 },
      },
      env: {
        ...hook.env,
        CLAUDE_CODE_OAUTH_TOKEN: "dummy-claude-login",
        ANTHROPIC_BASE_URL: new URL(plan.url).origin,
      },
    });

    const until = new Date(reset * 1000).toISOString();
    const { runs, held } = await night.json("run", "--drain");
    expect(runs).toMatchObject([{ issue: 1, state: "parked", cause: "plan-limit", wakeAt: until }]);
    expect(held).toContainEqual(expect.objectContaining({ issue: 2, reason: "plan-limit", until }));
    expect(night.provider.requests).toEqual([]);
    expect(hook.told()).toEqual(["budget-reached: shop#1 Task 1"]);
  },
);
