import { expect, it, onTestFinished, vi } from "vitest";
import { Transcript } from "./transcript.ts";

it("passes on a plain command's lines without its keys, and thins a flood", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const seen = [];
  const transcript = new Transcript(undefined, {
    redact: (text) => text.replace("a-key", "[key]"),
    log: { add() {} },
    onEvent: ({ text }) => seen.push(text),
  });
  transcript.hear("uses a-key", "stderr");
  for (let line = 0; line < 5000; line++) transcript.hear("again", "stdout");
  vi.advanceTimersByTime(1000);
  transcript.hear("done", "stdout");

  expect(seen).toHaveLength(101);
  expect([seen[0], seen[99], seen[100]]).toEqual(["uses [key]", expect.stringContaining("log file"), "done"]);
});

it.each([
  ["cd api && npm test", true],
  ["npm run test:e2e 2>&1 | tail", true],
  ["python -m pytest -q", true],
  ["make check", true],
  ["npm run dev", false],
  ["test/cart.test.js", false],
  ["test -e a && sleep 1000", false],
])("after the tool call %s, silence is that of a test: %s", (detail, isTesting) => {
  const ignore = () => {};
  const log = { add: ignore, close: async () => {} };
  const transcript = new Transcript(
    { read: () => [{ kind: "tool", name: "bash", detail }] },
    { redact: String, log, onSession: ignore, onEvent: ignore, warn: ignore },
  );
  transcript.hear("{}", "stdout");
  expect(transcript.isTesting).toBe(isTesting);
});
