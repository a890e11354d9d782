import { statSync } from "node:fs";
import { join } from "node:path";
import {
  addMachine,
  commitFiles,
  councilReply,
  git,
  startPostgres,
  startRelay,
  writeFiles,
} from "@nightloom/testkit";
import { expect, it, vi } from "vitest";
import { ASK, createFleet, describeFleet, gate, server, until, WRITE } from "./stage.ts";

describeFleet("a fleet under faults", () => {
  it("stops the agent of a conductor that stays cut off, which spends nothing for the run that it lost", async () => {
    const pulse = "while touch $SHARED/pulse-$MACHINE; do sleep 0.5; done &";
    await using fleet = await createFleet({ agent: `${pulse} ${gate("$MACHINE")}; ${ASK} && ${WRITE}` });
    await using relay = await startRelay(fleet.database);
    const remote = addMachine(fleet.night, "remote", { database: relay.url });
    const cutOff = fleet.start(remote);
    await fleet.reached("remote");
    relay.cut();
    for (const name of ["remote", "b"]) fleet.open(name);
    expect((await fleet.b.json("run", "--drain")).runs).toMatchObject([{ state: "done", machine: "b" }]);

    await until(() => expect(cutOff.log).toContain("agents are stopped"));
    const silence = () => Date.now() - statSync(join(fleet.night.shared, "pulse-remote")).mtimeMs;
    await until(() => expect(silence()).toBeGreaterThan(2000));
    fleet.night.fileIssue(2);
    relay.mend();
    await fleet.reached("built", 2);
    expect(fleet.night.provider.requests[0].prompt).toBe("from b");
    expect(fleet.lines("built")).toEqual(["1 b", "2 remote"]);
    expect(fleet.night.provider.requests).toHaveLength(2);
  });

  it("takes over a run whose base was purged before this machine fetched it", async () => {
    await using fleet = await createFleet({ agent: WRITE, repo: { checks: [gate("check")] } });
    const { repo } = fleet.night;
    commitFiles(repo, { leak: "" }, "Leak");
    const first = fleet.start(fleet.a);
    await fleet.reached("check");
    first.process.kill("SIGTERM");
    await first.process;
    git(repo, "reset", "--quiet", "--hard", "HEAD~");
    fleet.open("check");

    expect((await fleet.b.json("run", "--drain")).runs).toMatchObject([{ state: "done", machine: "b" }]);
    const [branch] = fleet.night.branches();
    expect(git(repo, "log", "--format=%s", branch)).toBe("Task 1\nStart");
    expect(git(repo, "diff", "--name-only", "main", branch)).toBe("file-1.txt");
    expect([fleet.lines("built"), fleet.lines("check")]).toEqual([["1 a"], ["a", "b"]]);
  });

  it("goes on from the last finished step when a machine dies", async () => {
    await using fleet = await createFleet({
      agent: WRITE,
      repo: { checks: [gate("check")], after: ["echo $MACHINE >> $SHARED/after"] },
    });
    const first = fleet.start(fleet.a);
    await fleet.reached("check");
    first.process.kill("SIGKILL");
    const second = fleet.start(fleet.b, "--drain");
    await fleet.reached("check", 2);
    fleet.open("check");

    expect((await second.process).exitCode).toBe(0);
    expect(second.log).toContain("taken over from a");
    expect(fleet.lines("built")).toEqual(["1 a"]);
    expect(fleet.onBranch("file-1.txt")).toBe("a");
    expect((await fleet.a.json("status")).runs).toMatchObject([{ state: "done", machine: "b" }]);
    await fleet.a.conductor("run", "--once");
    expect(fleet.lines("after")).toEqual(["b", "a"]);
  });

  it("lets a frozen conductor neither spend nor push once its run was taken", async () => {
    await using fleet = await createFleet({ agent: `${gate("$MACHINE")}; ${ASK} && ${WRITE}` });
    const frozen = fleet.start(fleet.a);
    await fleet.reached("a");
    frozen.process.kill("SIGSTOP");
    fleet.open("a");
    const second = fleet.start(fleet.b, "--drain");
    await fleet.reached("b");

    frozen.process.kill("SIGCONT");
    // It can be retired only once its first heartbeat has put it back on the roster.
    await vi.waitFor(async () => expect((await fleet.a.conductor("retire")).exitCode).toBe(0), {
      timeout: 90_000,
    });
    expect((await frozen.process).exitCode).toBe(0);
    expect(fleet.night.branches()).toEqual([]);
    fleet.open("b");
    expect((await second.process).exitCode).toBe(0);
    expect(fleet.night.provider.requests.map(({ prompt }) => prompt)).toEqual(["from b"]);
    expect(fleet.onBranch("file-1.txt")).toBe("b");
  });

  it("pays for no seat of a review twice when its run changes machines", async () => {
    const last = Promise.withResolvers<void>();
    await using fleet = await createFleet({
      agent: WRITE,
      repo: { chain: "build-test-review" },
      config: { council: { seats: ["acme/alpha", "acme/beta", "acme/gamma"], chair: "acme/delta" } },
      reply: async ({ prompt, model }) => {
        if (model === "gamma") await last.promise;
        return councilReply(prompt) ?? "Done.";
      },
    });
    const first = fleet.start(fleet.a);
    const saved = () => server.query("select name from shelf where name like '%/reply-%'", fleet.database);
    await until(async () => expect(await saved()).toHaveLength(2));
    first.process.kill("SIGTERM");
    expect((await first.process).exitCode).toBe(143);
    last.resolve();

    expect((await fleet.b.json("run", "--drain")).runs).toMatchObject([{ state: "done", verdict: "ship" }]);
    expect(fleet.night.provider.requests.filter(({ model }) => model === "alpha")).toHaveLength(1);
  });

  it("spends nothing while the database is away, and goes on when it is back", async () => {
    const own = await startPostgres();
    await using fleet = await createFleet({ agent: `${gate("agent")}; ${ASK} && ${WRITE}` }, own);
    await using _ = { [Symbol.asyncDispose]: own.close };
    const first = fleet.start(fleet.a, "--drain");
    await fleet.reached("agent");
    await own.stop();
    await until(() => expect(first.log).toContain("Nothing starts and nothing is spent until it is back"));
    fleet.night.fileIssue(2);
    fleet.open("agent");
    await new Promise((resolve) => setTimeout(resolve, 2000));
    expect([fleet.night.provider.requests.length, fleet.lines("agent").length]).toEqual([0, 1]);

    await own.start();
    expect((await first.process).exitCode).toBe(0);
    expect(fleet.night.branches()).toHaveLength(2);
    expect(first.log).not.toContain("scratch-password");
  });

  it("ends the drain of a machine that can do no run, and leaves the run to another", async () => {
    await using fleet = await createFleet({ agent: WRITE });
    writeFiles(fleet.a.folder, { "state/mirrors": "a file where a folder should be" });
    const broken = await fleet.a.conductor("run", "--drain");
    expect([broken.exitCode, broken.stderr]).toEqual([1, expect.stringContaining("is left to the others")]);
    expect((await fleet.b.json("run", "--drain")).runs).toMatchObject([{ state: "done", machine: "b" }]);
  });

  it("leaves an issue that failed on one machine alone on the next, also when git tracks its file", async () => {
    await using fleet = await createFleet({
      agent: "echo $MACHINE >> $SHARED/tried; exit 1",
      files: { "issues/1-task.md": "---\ntitle: Task\nlabels: [ready-for-agent]\n---\n" },
    });
    const repos = [
      { name: "shop", url: fleet.night.repo, issues: join(fleet.night.repo, "issues"), chain: "build-test" },
    ];
    for (const name of ["a", "b"]) await addMachine(fleet.night, name, { repos }).conductor("run", "--drain");
    expect(fleet.lines("tried")).toEqual(["a", "a"]);
    expect(git(fleet.night.repo, "status", "--porcelain")).toBe("");
  });
});
