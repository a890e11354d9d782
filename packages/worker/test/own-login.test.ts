import { inOrder, peer, startProvider, writeFiles } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { filesHolding, fixture, turn } from "./fixture.ts";
import { startResponses } from "./responses-server.ts";

const [bwrap, claude, codex] = [peer("bwrap"), peer("claude"), peer("codex")];
const RESET = Math.floor(Date.now() / 60_000) * 60 + 3 * 24 * 3600;

/** With no network but the scripted server, so that the dummy login goes nowhere else. */
async function withLogin(files: Record<string, string>, env: Record<string, string>) {
  const { open, home, state, hostEnv, changed } = await fixture();
  writeFiles(home, files);
  const copy = await open({
    hostEnv: { ...hostEnv, ...env },
    sandbox: { mode: "required", hidden: [state], network: [] },
  });
  return { copy, state, changed };
}

describe.skipIf(claude.absent || bwrap.absent)(`Claude Code's own login ${claude.note} ${bwrap.note}`, () => {
  const agent = { use: "claude", path: claude.path, login: "own", model: "sonnet" } as const;

  it("bypasses the gateway, reports its usage, and says when the plan's limit resets", async () => {
    const accessToken = "dummy-claude-login";
    const login = {
      accessToken,
      expiresAt: RESET * 1000,
      scopes: ["user:inference"],
      subscriptionType: "max",
    };
    const done = { text: "Done.", usage: { input: 1000, output: 50 } };
    const limit = {
      "anthropic-ratelimit-unified-status": "rejected",
      "anthropic-ratelimit-unified-reset": `${RESET}`,
      "anthropic-ratelimit-unified-representative-claim": "seven_day",
    };
    await using provider = await startProvider({
      key: accessToken,
      reply: inOrder(done, done, { status: 429, headers: limit }),
    });
    const { copy, state } = await withLogin(
      { ".claude/.credentials.json": JSON.stringify({ claudeAiOauth: login }) },
      { ANTHROPIC_BASE_URL: new URL(provider.url).origin },
    );

    const first = await copy.runAgent(turn({ agent }));
    expect(first).toMatchObject({ kind: "finished", usage: { input: 1000, output: 50 } });
    expect(first.usage?.cost).toBeGreaterThan(0);
    const second = await copy.runAgent(turn({ agent, resume: "Go on." }));
    expect(second.usage).toEqual({
      input: 1000,
      output: 50,
      cost: expect.closeTo(first.usage?.cost ?? 0, 6),
    });
    expect(await copy.runAgent(turn({ agent, resume: "Go on." }))).toMatchObject({
      kind: "plan-limit",
      until: RESET * 1000,
    });
    expect(filesHolding(state, accessToken)).toEqual([]);
  });

  it("is unavailable, with the way out, when the login is missing or refused", async () => {
    const unavailable = { kind: "unavailable", message: expect.stringContaining("claude setup-token") };
    expect(await (await withLogin({}, {})).copy.runAgent(turn({ agent }))).toMatchObject(unavailable);
    await using provider = await startProvider({ key: "another" });
    const { copy } = await withLogin(
      {},
      { CLAUDE_CODE_OAUTH_TOKEN: "dummy-stale-login", ANTHROPIC_BASE_URL: new URL(provider.url).origin },
    );
    const outcome = await copy.runAgent(turn({ agent }));
    expect(outcome).toMatchObject(unavailable);
    expect(JSON.stringify(outcome)).not.toContain("dummy-stale-login");
  });
});

describe.skipIf(codex.absent || bwrap.absent)(`Codex's own login ${codex.note} ${bwrap.note}`, () => {
  it("bypasses the gateway, reports its usage, and says when the plan's limit resets", async () => {
    const claims = {
      exp: RESET,
      "https://api.openai.com/auth": { chatgpt_plan_type: "plus", chatgpt_account_id: "a" },
    };
    const jwt = ['{"alg":"none"}', JSON.stringify(claims), "dummy"]
      .map((part) => Buffer.from(part).toString("base64url"))
      .join(".");
    const login = {
      tokens: { id_token: jwt, access_token: jwt, refresh_token: "dummy", account_id: "a" },
      last_refresh: new Date(),
    };
    await using server = await startResponses(
      { text: "Done." },
      { text: "Done." },
      { status: 429, error: { type: "usage_limit_reached", plan_type: "plus", resets_at: RESET } },
    );
    const { copy, state } = await withLogin(
      { ".codex/auth.json": JSON.stringify(login) },
      { OPENAI_BASE_URL: server.url },
    );
    const agent = { use: "codex", path: codex.path, login: "own" } as const;

    expect(await copy.runAgent(turn({ agent }))).toMatchObject({
      kind: "finished",
      usage: { input: 100, output: 10 },
    });
    expect(server.requests[0]?.headers.authorization).toBe(`Bearer ${jwt}`);
    expect((await copy.runAgent(turn({ agent, resume: "Go on." }))).usage).toEqual({
      input: 100,
      output: 10,
    });
    expect(await copy.runAgent(turn({ agent, resume: "Go on." }))).toMatchObject({
      kind: "plan-limit",
      until: (RESET + 60) * 1000,
    });
    expect(filesHolding(state, jwt)).toEqual([]);
  });
});
