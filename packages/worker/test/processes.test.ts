import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { peer } from "@nightloom/testkit";
import { execa } from "execa";
import { describe, expect, it, onTestFinished } from "vitest";
import { layoutOf } from "../src/copy/layout.ts";
import { act, filesHolding, fixture, TOKEN, turn } from "./fixture.ts";

const bwrap = peer("bwrap");
const LONG = { timeout: 60_000 };

// The child has a session of its own, ignores SIGTERM, and counts in a file for as long as it lives.
const HEARTBEAT = `process.on("SIGTERM", () => {}); setInterval(() => require("fs").appendFileSync("beats", "."), 10); setTimeout(process.exit, 100000)`;
const DETACH = `require("child_process").spawn(process.execPath, ["-e", process.argv[1]], { detached: true, stdio: "inherit" }).unref()`;
const WITH_CHILD = `node -e '${DETACH}' '${HEARTBEAT}'; until test -e beats; do sleep 0.05; done`;

/** Whether the heartbeat goes on while another Node starts and waits, which takes longer under load. */
async function beating(work: string): Promise<boolean> {
  const before = statSync(join(work, "beats")).size;
  await execa(process.execPath, ["-e", "setTimeout(() => {}, 200)"]);
  return statSync(join(work, "beats")).size > before;
}

for (const mode of ["off", "required"] as const) {
  const skip = mode === "required" && bwrap.absent;
  describe.skipIf(skip)(mode === "off" ? "with no sandbox" : `in the sandbox ${bwrap.note}`, () => {
    const sandbox = { mode, hidden: [] };

    it("no child outlives an agent that ends, or one that is stopped", async () => {
      const copy = await (await fixture()).open({ sandbox });
      expect(await act(copy, WITH_CHILD)).toMatchObject({ kind: "finished" });
      expect(await beating(copy.path)).toBe(false);

      const stop = new AbortController();
      const running = act(copy, `rm beats; ${WITH_CHILD}; touch ready; sleep 100`, { signal: stop.signal });
      await expect.poll(() => existsSync(join(copy.path, "ready")), LONG).toBe(true);
      await expect.poll(() => beating(copy.path), LONG).toBe(true);
      stop.abort();
      expect(await running).toMatchObject({ kind: "stopped", why: "aborted" });
      expect(await beating(copy.path)).toBe(false);
    });

    it("no agent outlives a conductor's SIGKILL, and its work is there at the next start", async () => {
      const { open, folder, mirror, base, hostEnv, changed } = await fixture();
      const agent = { command: ["sh", "-c", `echo b > a.txt; ${WITH_CHILD}; sleep 100`] };
      const given = {
        mirrorFolder: mirror.folder,
        options: { folder, commit: base, sandbox, hostEnv },
        turn: turn({ agent }),
      };
      const conductor = execa(
        process.execPath,
        [fileURLToPath(import.meta.resolve("./doomed-conductor.ts")), JSON.stringify(given)],
        { reject: false },
      );
      const { work } = layoutOf(folder);
      await expect.poll(() => existsSync(join(work, "beats")), LONG).toBe(true);
      conductor.kill("SIGKILL");
      await conductor;
      await expect.poll(() => beating(work), LONG).toBe(false);
      expect(await changed(await open({ sandbox }))).toEqual(["a.txt", "beats"]);
    });

    it("a command gets the brief, the contract's variables and an allow-list, and its log no secret", async () => {
      const { open, hostEnv, state } = await fixture();
      const copy = await open({
        sandbox,
        hostEnv: {
          ...hostEnv,
          ACME_API_KEY: "dummy-key",
          DB_PASSWORD: "dummy-password",
          HTTPS_PROXY: "http://me:dummy-key@127.0.0.1:9",
          TZ: "UTC",
        },
        passEnv: ["DB_PASSWORD"],
        env: { MODE: "test" },
      });
      const logFile = join(state, "agent.log");
      const outcome = await act(copy, "cat /dev/stdin; echo; env; echo noise > /dev/stderr", { logFile });
      expect(outcome.kind).toBe("finished");
      const lines = outcome.lastMessages.join().split("\n");
      const expected = [
        "Mend the cart.",
        "NIGHTLOOM_ISSUE=7",
        "NIGHTLOOM_MODEL=@deep",
        "OPENAI_BASE_URL=http://127.0.0.1:9/v1",
        "OPENAI_API_KEY=[redacted]",
        "DB_PASSWORD=[redacted]",
        "MODE=test",
        "TZ=UTC",
      ];
      expect(lines).toEqual(expect.arrayContaining(expected));
      expect(readFileSync(logFile, "utf8")).toContain("noise");
      expect([TOKEN, "dummy-key", "dummy-password"].flatMap((secret) => filesHolding(state, secret))).toEqual(
        [],
      );
    });
  });
}

describe("a command agent", () => {
  it("has failed when it exits non-zero, may ignore a long brief, and can ask", async () => {
    const copy = await (await fixture()).open();
    expect(await act(copy, "echo oops >&2; exit 3")).toMatchObject({
      kind: "failed",
      message: "The agent exited with code 3:\noops",
    });
    expect(await act(copy, "kill -KILL 0")).toMatchObject({ kind: "failed" });
    expect(await act(copy, "true", { brief: "x".repeat(1_000_000) })).toMatchObject({ kind: "finished" });
    expect(await act(copy, "echo 'NEEDS ANSWER: Which one?'")).toMatchObject({
      kind: "asked",
      question: "Which one?",
    });
    expect(await copy.runAgent(turn({ agent: { command: ["sh -c true"] } }))).toMatchObject({
      kind: "unavailable",
    });
  });

  it("has only the end of its output as its summary, unless the whole answer is asked for", async () => {
    const copy = await (await fixture()).open();
    const plan = Array.from({ length: 5000 }, (_, at) => at + 1).join("\n");
    expect(await act(copy, "seq 5000")).toMatchObject({
      summary: expect.stringMatching(/^\s*\[\d+ characters left out\][\d\n]+5000$/),
    });
    expect(await act(copy, "seq 5000", { wholeAnswer: true })).toMatchObject({ summary: plan });
  });

  it("is stopped past its time, and when silent unless it waits for the gateway", async () => {
    const copy = await (await fixture()).open();
    expect(await act(copy, "yes", { timeoutMs: 100 })).toMatchObject({ kind: "stopped", why: "deadline" });
    let asked = 0;
    expect(await act(copy, "sleep 100", { silenceMs: 20, isWaiting: () => ++asked < 3 })).toMatchObject({
      why: "silent",
    });
    expect(asked).toBe(3);
  });

  it("is not silent while a test that prints nothing keeps the processor busy", async () => {
    const copy = await (await fixture()).open();
    const slowTest = `node -e 'while (performance.now() < 2500);'`;
    expect(await act(copy, slowTest, { silenceMs: 1100 })).toMatchObject({ kind: "finished" });
  });

  it("is ended at the next start if it outlived even its guard", async () => {
    const { open, folder } = await fixture();
    await open();
    const stray = execa("sleep", ["100"], { env: { [`${layoutOf(folder).mark}_0`]: "1" }, reject: false });
    await open();
    expect(await stray).toMatchObject({ signal: "SIGKILL" });
  });
});

describe("a check", () => {
  it("sees what it would in CI, and its colours stay out of the result", async () => {
    const copy = await (await fixture()).open();
    const { output } = await copy.runCheck("printf '\\033[31m%s' \"$CI $TERM colour:$NO_COLOR\"");
    expect(output).toBe("true xterm-256color colour:");
  });

  it("keeps the start and the end of long output, in its result and in its log", async () => {
    const { open, state } = await fixture();
    const logFile = join(state, "logs/check.log");
    const result = await (await open()).runCheck("seq 600000; exit 2", { logFile });
    expect(result).toMatchObject({
      passed: false,
      exitCode: 2,
      output: expect.stringMatching(/^1\n.*left out.*\n600000$/s),
    });
    expect(result.output.length).toBeLessThan(21_000);
    expect(statSync(logFile).size).toBeLessThan(2_200_000);
    expect(readFileSync(logFile, "utf8").endsWith("600000\n")).toBe(true);
  });
});

describe("a command on the host", () => {
  it("has the conductor's environment, and leaves its service running", async () => {
    const { open, home, hostEnv } = await fixture();
    const copy = await open({ hostEnv: { ...hostEnv, DOCKER_CONTEXT: "dummy" } });
    const result = await copy.runOnHost(
      `node -e '${HEARTBEAT}' & echo $! $DOCKER_CONTEXT; until test -e beats; do sleep 0.05; done`,
      { cwd: home },
    );
    expect(result.output).toMatch(/^\d+ dummy$/);
    onTestFinished(() => void process.kill(Number.parseInt(result.output, 10), "SIGKILL"));
    await open();
    await expect.poll(() => beating(home), LONG).toBe(true);
  });
});
