// What a turn can carry, shown with each real agent in one start.
import { peer, startProvider } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { act, confined, fixture, TOKEN, turn } from "./fixture.ts";

const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const images = [{ mediaType: "image/png", data: Buffer.from(PNG, "base64") }];

const AGENTS = [
  { use: "pi", program: { path: undefined, absent: false, note: "(real pi)" }, shell: "bash" },
  { use: "opencode", program: peer("opencode"), shell: "bash" },
  { use: "claude", program: peer("claude"), shell: "Bash" },
  { use: "codex", program: peer("codex"), shell: "exec_command" },
];

for (const { use, program, shell } of AGENTS) {
  describe.skipIf(program.absent)(`${use} ${program.note}`, () => {
    it("shows its model a screenshot, and ends normally with an empty message", async () => {
      const command = "echo mended > a.txt";
      const input = use === "codex" ? { cmd: command } : { command, description: "Mend" };
      await using provider = await startProvider({
        reply: ({ turn }) => (turn === 0 ? { toolCalls: [{ name: shell, input }] } : { fault: "empty" }),
      });
      const { open, changed, state } = await fixture();
      const copy = await open({ sandbox: confined(state) });
      const gateway = { url: provider.url, token: TOKEN };
      const outcome = await copy.runAgent(turn({ agent: { use, path: program.path }, gateway, images }));

      expect(outcome).toMatchObject({ kind: "finished", summary: "" });
      expect(await changed(copy)).toEqual(["a.txt"]);
      const sent = provider.requests[0].messages;
      expect(sent.flatMap((message) => message.images)).toEqual([expect.stringMatching(/^data:image\//)]);
      expect(sent.map(({ text }) => text).join()).toContain("Mend the cart.");
    });
  });
}

it("a command gets its candidate's number and the images, and takes over from another agent", async () => {
  await using provider = await startProvider();
  const { open, state } = await fixture();
  const copy = await open({ sandbox: confined(state) });
  const gateway = { url: provider.url, token: TOKEN };
  await copy.runAgent(turn({ agent: { use: "pi" }, gateway }));
  const script = 'cat; echo; base64 -w0 "$NIGHTLOOM_IMAGES"; echo; echo "title: Number $NIGHTLOOM_CANDIDATE"';
  expect(await act(copy, script, { gateway, candidate: 2, images, resume: "Go on." })).toMatchObject({
    summary: `Mend the cart.\n${PNG}`,
    title: "Number 2",
    resumed: false,
  });
});
