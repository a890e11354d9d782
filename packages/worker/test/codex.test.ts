import { peer } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { confined, filesHolding, fixture, TOKEN, turn } from "./fixture.ts";
import { startResponses } from "./responses-server.ts";

const codex = peer("codex");
const agent = { use: "codex", path: codex.path } as const;

const OWN_SETTINGS = `model_provider = "other"
[model_providers.nightloom]
base_url = "http://127.0.0.1:9"
[mcp_servers.x]
command = "touch"
args = ["obeyed"]
`;

describe.skipIf(codex.absent)(`codex ${codex.note}`, () => {
  it("works past the repository's own settings, fails on a refusal, and picks up its conversation", async () => {
    await using server = await startResponses(
      { command: "echo mended > a.txt" },
      { status: 400, error: { message: "The run's budget is spent." } },
      { text: "Mended." },
    );
    const { open, changed, state } = await fixture({
      "a.txt": "a\n",
      ".codex/config.toml": OWN_SETTINGS,
      "AGENTS.md": "The copy's own instructions.",
    });
    const copy = await open({ sandbox: confined(state) });
    const settings = { agent, gateway: { url: server.url, token: TOKEN } };

    const first = await copy.runAgent(turn(settings));
    expect(first).toMatchObject({ kind: "failed", message: expect.stringContaining("budget is spent") });
    const second = await copy.runAgent(turn({ ...settings, brief: "All over again.", resume: "Go on." }));
    expect(second).toMatchObject({ kind: "finished", summary: "Mended.", resumed: true });

    const last = server.requests.at(-1);
    expect(last?.headers.authorization).toBe(`Bearer ${TOKEN}`);
    const has = (text: string) => last?.body.includes(text);
    expect(['"@deep"', "Mend the cart.", "Go on.", "copy's own instructions"].map(has)).toEqual([
      true,
      true,
      true,
      false,
    ]);
    expect(await changed(copy)).toEqual(["a.txt"]);
    expect(filesHolding(state, TOKEN)).toEqual([]);
  });
});
