import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  addMachine,
  councilReply,
  createNight,
  git,
  type NightOptions,
  type Postgres,
  peer,
  startPostgres,
  writeFiles,
} from "@nightloom/testkit";
import { beforeAll, describe, expect, it, vi } from "vitest";

const postgres = peer("postgres");
let server: Postgres;

const LIMITS = { workers: 1, pollSeconds: 0.5, takeoverSeconds: 10 };
const until = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 150_000, interval: 100 });

/** Shell: notes that this machine has reached a point, and waits there until the test opens the gate. */
const gate = (name: string) =>
  `echo $MACHINE >> $SHARED/${name}; until [ -e $SHARED/${name}.open ]; do sleep 0.1; done`;
const WRITE = "echo $MACHINE > file-$NIGHTLOOM_ISSUE.txt; echo $NIGHTLOOM_ISSUE $MACHINE >> $SHARED/built";
const ASK = `node -e 'fetch(process.env.OPENAI_BASE_URL + "/chat/completions", { method: "POST", headers: { authorization: "Bearer " + process.env.OPENAI_API_KEY }, body: JSON.stringify({ model: process.env.NIGHTLOOM_MODEL, messages: [{ role: "user", content: "from " + process.env.MACHINE }] }) }).then((reply) => process.exit(reply.ok ? 0 : 1))'`;

async function createFleet(options: NightOptions, on = server) {
  const database = await on.createDatabase();
  const night = await createNight({
    ...options,
    config: { database, limits: LIMITS, refresh: { schedule: "off" }, ...options.config },
  });
  const [a, b] = [addMachine(night, "a"), addMachine(night, "b")];
  const started: ReturnType<typeof a.conductor>[] = [];
  const lines = (name: string) => night.readShared(name).split("\n").filter(Boolean);
  return {
    night,
    database,
    a,
    b,
    lines,
    start(machine: typeof a, ...args: string[]) {
      const process = machine.conductor("run", ...args);
      const running = { process, log: "" };
      process.stderr?.on("data", (chunk) => {
        running.log += chunk;
      });
      started.push(process);
      return running;
    },
    reached: (name: string, times = 1) => until(() => expect(lines(name)).toHaveLength(times)),
    open: (name: string) => writeFileSync(join(night.shared, `${name}.open`), ""),
    onBranch: (file: string) => git(night.repo, "show", `${night.branches()[0]}:${file}`).trim(),
    async [Symbol.asyncDispose]() {
      for (const process of started) process.kill("SIGKILL");
      await Promise.all([...started, night.provider.close()]);
    },
  };
}

describe.skipIf(postgres.absent).concurrent(`a fleet ${postgres.note}`, { timeout: 240_000 }, () => {
  beforeAll(async () => {
    server = await startPostgres();
    return () => server.close();
  });

  it("goes on from the last finished step when a machine dies", async () => {
    await using fleet = await createFleet({ agent: WRITE, repo: { checks: [gate("check")] } });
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

  it("gives each conductor its own workers, and all one set of lanes and one limit on pull requests", async () => {
    const lane = { body: "File lane: `file-1.txt`" };
    await using fleet = await createFleet({
      agent: `${gate("agent")}; ${WRITE}`,
      issues: { 1: lane, 2: lane, 3: {}, 4: {}, 5: {} },
      config: { limits: { ...LIMITS, openPullRequests: 3 } },
    });
    const both = [fleet.start(fleet.a, "--drain", "--json"), fleet.start(fleet.b, "--drain", "--json")];
    await fleet.reached("agent", 2);
    const status = await fleet.b.json("status");
    expect(fleet.lines("agent").sort()).toEqual(["a", "b"]);
    expect(status.runs.map(({ state, machine }) => `${state} ${machine}`).sort()).toEqual([
      "running a",
      "running b",
    ]);
    expect(status.fleet).toMatchObject([
      { machine: "a", workers: 1 },
      { machine: "b", workers: 1 },
    ]);
    fleet.open("agent");

    for (const { process } of both) {
      const { exitCode, stdout } = await process;
      expect(exitCode).toBe(0);
      expect(fleet.night.branches()).toHaveLength(3);
      expect(JSON.parse(String(stdout)).held).toEqual(
        expect.arrayContaining([
          expect.objectContaining({ issue: 2, reason: "lane" }),
          expect.objectContaining({ issue: 5, reason: "pull-request-limit" }),
        ]),
      );
    }
    expect(
      fleet
        .lines("built")
        .map((line) => line[0])
        .sort(),
    ).toEqual(["1", "3", "4"]);
  });

  it("cancels from any machine, and retries the kept work on another", async () => {
    await using fleet = await createFleet({ agent: `echo $MACHINE >> notes.txt; ${gate("$MACHINE")}` });
    const first = fleet.start(fleet.a, "--drain");
    await fleet.reached("a");
    await fleet.b.conductor("cancel", "1");
    await first.process;

    await fleet.b.conductor("retry", "1");
    fleet.open("b");
    expect((await fleet.b.json("run", "--once")).runs).toMatchObject([{ state: "done" }]);
    expect(fleet.onBranch("notes.txt")).toBe("a\nb");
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

  it("retires a conductor once its run has ended, and starts no other there", async () => {
    await using fleet = await createFleet({ agent: `${gate("agent")}; ${WRITE}`, issues: { 1: {}, 2: {} } });
    const first = fleet.start(fleet.a);
    await fleet.reached("agent");
    expect((await fleet.b.conductor("retire", "c")).stderr).toContain("Name one of a.");
    await fleet.b.conductor("retire", "a", "--no-wait");
    await until(() => expect(first.log).toContain("Retiring"));
    fleet.open("agent");

    expect((await first.process).exitCode).toBe(0);
    expect(await fleet.b.json("status")).toMatchObject({ runs: [{ issue: 1, state: "done" }], fleet: [] });
  });

  it("shares one pool, hands a task to the fleet, and stops a conductor that a newer one has outdated", async () => {
    await using fleet = await createFleet({ agent: WRITE, issues: {} });
    const [poolA, poolB] = [join(fleet.a.folder, "pool.txt"), join(fleet.b.folder, "pool.txt")];
    const first = fleet.start(fleet.a);
    await until(() => expect(first.log).toContain("Watching"));
    writeFileSync(poolA, "# edited on a\nacme/beta 2\n");
    await until(async () =>
      expect(
        await server.query("select 1 from controls where value like '%edited on a%'", fleet.database),
      ).toHaveLength(1),
    );

    expect(await fleet.b.json("do", "Write a file")).toMatchObject({ state: "done", machine: "a" });
    expect(readFileSync(poolB, "utf8")).toBe("# edited on a\nacme/beta 2\n");
    expect(existsSync(join(fleet.b.folder, "state/pool.before-fleet.txt"))).toBe(true);

    await server.query("insert into nightloom_migrations values ('999-future', 0)", fleet.database);
    for (const { exitCode, stderr } of await Promise.all([first.process, fleet.b.conductor("run")])) {
      expect([exitCode, stderr]).toEqual([2, expect.stringContaining("a newer Nightloom")]);
    }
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

  it("ends the drain of a machine that can do no run, and leaves the run to another", async () => {
    await using fleet = await createFleet({ agent: WRITE });
    writeFiles(fleet.a.folder, { "state/mirrors": "a file where a folder should be" });
    const broken = await fleet.a.conductor("run", "--drain");
    expect([broken.exitCode, broken.stderr]).toEqual([1, expect.stringContaining("is left to the others")]);
    expect((await fleet.b.json("run", "--drain")).runs).toMatchObject([{ state: "done", machine: "b" }]);
  });

  it("names a wrong password at the start, and never prints it", async () => {
    const database = (await server.createDatabase()).replace("scratch-password", "wrong-secret");
    await using night = await createNight({ agent: WRITE, config: { database } });
    for (const args of [["run"], ["migrate", "--to", database.replace("postgres:", "mysql:")]]) {
      const { exitCode, stdout, stderr } = await night.conductor(...args);
      expect(exitCode).toBe(2);
      expect(`${stdout}${stderr}`).not.toContain("wrong-secret");
      if (args[0] === "run") expect(stderr).toContain("refused the user or password");
    }
  });

  it("migrates an installation with its kept work, and leaves the source as it was", async () => {
    await using night = await createNight({
      agent: `${ASK}; echo \${MACHINE:-alone} >> notes.txt`,
      repo: { checks: ["grep b notes.txt"] },
      config: { limits: { attempts: 1 } },
    });
    const [failed] = (await night.json("run", "--drain")).runs;
    expect(failed.state).toBe("failed");
    const source = () =>
      globSync("**", { cwd: night.stateDir, exclude: ["*-shm", "*-wal"] })
        .filter((name) => statSync(join(night.stateDir, name)).isFile())
        .map(
          (name) =>
            `${name} ${createHash("sha1")
              .update(readFileSync(join(night.stateDir, name)))
              .digest("hex")}`,
        )
        .sort();
    const before = source();

    const database = await server.createDatabase();
    const moved = await night.json("migrate", "--to", database);
    expect(moved).toMatchObject({
      keptWork: 1,
      tables: expect.arrayContaining([
        { table: "runs", rows: 1 },
        { table: "spend", rows: 1 },
      ]),
    });
    expect(source()).toEqual(before);
    expect((await night.conductor("migrate", "--to", database)).stderr).toContain("is in use");

    const b = addMachine(night, "b", { database });
    expect((await b.json("status")).runs).toMatchObject([{ id: failed.id, cost: failed.cost }]);
    await b.conductor("retry", "1");
    expect((await b.json("run", "--drain")).runs).toMatchObject([{ state: "done" }]);
    expect(git(night.repo, "show", `${failed.branch}:notes.txt`).trim()).toBe("alone\nb");
  });
});
