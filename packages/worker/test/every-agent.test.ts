// What a turn can carry, shown with each real agent in one start.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { peer, startProvider } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { act, confined, filesHolding, fixture, TOKEN, turn } from "./fixture.ts";
import { serveMcp } from "./mcp-server.ts";

const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const images = [{ mediaType: "image/png", data: Buffer.from(PNG, "base64") }];
const MCP_SERVER = join(import.meta.dirname, "mcp-server.ts");
const bwrap = peer("bwrap");

const known = (use) => ({ program: peer(use), agent: { use, path: peer(use).path } });
const overAcp = (name) => ({ program: peer(name), agent: { acp: [peer(name).path, "--acp"] } });
const AGENTS = [
  { program: { absent: false, note: "(real pi)" }, agent: { use: "pi" }, shell: "bash" },
  { ...known("opencode"), shell: "bash" },
  { ...known("claude"), shell: "Bash" },
  { ...known("codex"), shell: "exec_command" },
  // These two ask their model again after an empty message.
  { ...overAcp("qwen"), shell: "run_shell_command", last: "Done." },
  { ...overAcp("copilot"), shell: "bash", last: "Done." },
];

for (const { program, agent, shell, last = "" } of AGENTS) {
  describe.skipIf(program.absent || bwrap.absent)(`${program.note} ${bwrap.note}`, () => {
    it("sees a screenshot, uses MCP servers in the sandbox, and ends normally", async () => {
      const command = "echo mended > a.txt";
      const input = shell === "exec_command" ? { cmd: command } : { command, description: "Mend" };
      await using provider = await startProvider({
        key: TOKEN,
        reply: ({ turn, tools }) => {
          const lookUps = tools.filter((name) => name.endsWith("look")).map((name) => ({ name, input: {} }));
          if (turn === 0) return { toolCalls: [...lookUps, { name: shell, input }] };
          return last || { fault: "empty" };
        },
      });
      using web = await serveMcp("the web");
      const { open, changed, state } = await fixture();
      writeFileSync(join(state, "runs.db"), "");
      const copy = await open({ sandbox: confined(state), env: { DOCS_TOPIC: "Carts" } });
      const mcp = {
        "my-docs": { command: ["node", MCP_SERVER, join(state, "runs.db")] },
        web: { url: web.url },
        // Codex does not start without all of its servers.
        ...(agent.use !== "codex" && { broken: { command: ["false"] } }),
      };
      const events = [];
      const outcome = await copy.runAgent(
        turn({
          agent: { ...agent, mcp },
          gateway: { url: provider.url, token: TOKEN },
          images,
          onEvent: (event) => events.push(event),
        }),
      );

      expect(outcome).toMatchObject({ kind: "finished", summary: last });
      expect(await changed(copy)).toEqual(["a.txt"]);
      expect(events).toContainEqual(expect.objectContaining({ detail: expect.stringContaining(command) }));
      const sent = provider.requests.at(-1).messages;
      expect(sent.flatMap((message) => message.images)).toEqual([expect.stringMatching(/^data:image\//)]);
      expect(sent.map(({ text }) => text).join()).toContain("Mend the cart.");
      // Codex offers the servers' tools in namespaces, which the scripted provider cannot call.
      const how = agent.use === "codex" ? "Would find" : "Found";
      const body = JSON.stringify(provider.requests.at(-1).body);
      for (const text of ["Carts, and the state is hidden", "the web"])
        expect(body).toContain(`${how}: ${text}`);
      // No call is paid for on the side. Claude Code asks once more after an empty message.
      expect(provider.requests).toHaveLength(agent.use === "claude" ? 3 : 2);
      expect(new Set(provider.requests.map(({ model }) => model))).toEqual(new Set(["@deep"]));
      expect(copy.warnings.join().match(/(?<=MCP server )\S+(?= exited)/g)).toEqual(
        mcp.broken ? ["broken"] : null,
      );
      expect(filesHolding(state, TOKEN)).toEqual([]);
    });
  });
}

it("a command gets its candidate's number, the images and the servers, and takes over from another agent", async () => {
  await using provider = await startProvider();
  const { open } = await fixture();
  const copy = await open();
  const gateway = { url: provider.url, token: TOKEN };
  await copy.runAgent(turn({ agent: { use: "pi" }, gateway }));
  const script = `cat; echo; base64 -w0 "$NIGHTLOOM_IMAGES"; echo; cat "$NIGHTLOOM_MCP_CONFIG"; echo
    echo "title: Number $NIGHTLOOM_CANDIDATE"`;
  const agent = { command: ["sh", "-c", script], mcp: { docs: { command: ["cat", "-u"] } } };
  expect(await copy.runAgent(turn({ agent, candidate: 2, images, resume: "Go on." }))).toMatchObject({
    summary: `Mend the cart.\n${PNG}\n{"mcpServers":{"docs":{"type":"stdio","command":"cat","args":["-u"]}}}`,
    title: "Number 2",
    resumed: false,
  });
  expect(
    await act(copy, "", { agent: { use: "pi", mcp: { docs: { command: ["no-such"] } } } }),
  ).toMatchObject({
    kind: "unavailable",
    message: expect.stringContaining('agent.mcp.docs.command: "no-such" is not on PATH'),
  });
});
