import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect, it } from "vitest";
import { createTracer, diagnoseTracer, readTimeline, readTraceFile } from "../src/index.ts";
import { CALL, eventually, scratchFile, scratchTracer } from "./scratch-tracer.ts";

const DAY = 86_400_000;
const lines = (file) => readFileSync(file, "utf8").trimEnd().split("\n");
const outline = ({ spans }) => spans.map(({ name, status }) => `${name}: ${status}`);

describe("recording", () => {
  it("can be read while it is written", async () => {
    let now = 1000;
    const { tracer, reader } = scratchTracer({ clock: () => now });
    const run = tracer.startRun({ id: "r1", name: "shop#7" });
    const build = run.span("build", { attempt: 1 });
    build.modelCall(CALL);
    build.tiering({ role: "builder", tier: "deep", reason: "high risk", signals: { paths: ["auth/"] } });
    build.degraded("sandbox", "bubblewrap is missing");
    build.log("editing cart.ts");
    now = 3000;
    build.end("ok", { commit: "abc" });

    const { spans, events, log } = await readTimeline(reader, "r1");
    expect(spans).toMatchObject([
      { name: "shop#7", parentId: null, status: "running", attributes: { pid: process.pid } },
      { parentId: spans[0].id, startedAt: 1000, endedAt: 3000, attributes: { attempt: 1, commit: "abc" } },
    ]);
    expect(events).toMatchObject([
      { name: "model.call", spanId: spans[1].id, attributes: CALL },
      { name: "tiering", attributes: { signals: { paths: ["auth/"] } } },
      { name: "degraded", attributes: { what: "sandbox", cause: "bubblewrap is missing" } },
    ]);
    expect(log).toMatchObject([{ attributes: { text: "editing cart.ts" } }]);
  });

  it("writes the same records to JSONL, and keeps both files private", async () => {
    const jsonl = `${scratchFile()}.jsonl`;
    const { tracer, reader, file } = scratchTracer({ jsonl });
    tracer.startRun({ name: "two\nlines" }).end("failed");
    const records = (await reader.records()).map(({ seq: _, ...record }) => record);
    expect(records).toHaveLength(2);
    expect(lines(jsonl).map((line) => JSON.parse(line))).toEqual(records);
    for (const path of [jsonl, file, `${file}-wal`]) expect(statSync(path).mode & 0o777).toBe(0o600);
  });

  it("follows a trace from a cursor, by type, or from its end", async () => {
    const { tracer, reader } = scratchTracer();
    const run = tracer.startRun({ id: "r1", name: "run" });
    for (const name of ["a", "b", "c"]) run.event(name);
    tracer.event("loose");
    const names = async (query) => (await reader.records(query)).map(({ name }) => name);
    const [, a] = await reader.records();
    expect(await names({ after: a.seq })).toEqual(["b", "c", "loose"]);
    expect(await names({ runId: "r1", newest: true, limit: 2 })).toEqual(["b", "c"]);
    expect(await names({ types: ["run-start"] })).toEqual(["run"]);
  });

  it("closes only what is still active, once, and ignores what comes after", async () => {
    const { tracer, reader } = scratchTracer();
    tracer.startRun({ id: "done", name: "done" }).end("ok");
    const run = tracer.startRun({ id: "busy", name: "busy" });
    run.span("setup").end();
    run.span("build");
    await tracer.close();
    run.end("failed");
    run.event("late");
    expect(outline(await readTimeline(reader, "done"))).toEqual(["done: ok"]);
    const timeline = await readTimeline(reader, "busy");
    expect(outline(timeline)).toEqual(["busy: interrupted", "setup: ok", "build: interrupted"]);
    expect(timeline.events).toEqual([]);
  });

  it("continues a run that a dead process left open", async () => {
    const dead = scratchTracer({ clock: () => 1000 });
    dead.tracer.startRun({ id: "r1", name: "run" }).span("build");
    const { tracer, reader } = scratchTracer({ file: dead.file, clock: () => 9000 });
    tracer.startRun({ id: "r1", name: "run" }).end();
    const timeline = await readTimeline(reader, "r1");
    expect(outline(timeline)).toEqual(["run: interrupted", "build: interrupted", "run: ok"]);
    expect(timeline.spans[1].endedAt).toBe(1000);
  });

  it("gives no span a negative length when the clock is set back", async () => {
    let now = 5000;
    const { tracer, reader } = scratchTracer({ clock: () => now });
    const run = tracer.startRun({ id: "r1", name: "run" });
    now = 10;
    run.end();
    expect((await readTimeline(reader, "r1")).spans).toMatchObject([{ startedAt: 5000, endedAt: 5000 }]);
  });

  it.each([false, true])("keeps prompts and replies only on request (bodies: %s)", async (bodies) => {
    const { tracer, reader } = scratchTracer({ bodies });
    const body = { prompt: "p".repeat(100_000), reply: "an answer" };
    tracer.modelCall({ ...CALL, ...body });
    expect((await reader.records())[0].attributes).toEqual(bodies ? { ...CALL, ...body } : CALL);
  });

  it("keeps the end of a long log, and every event", async () => {
    const { tracer, reader } = scratchTracer();
    const run = tracer.startRun({ id: "r1", name: "run" });
    for (let line = 1; line <= 5200; line++) {
      if (line <= 2300) run.log(`line ${line}`);
      run.event("tick");
    }
    run.end();
    const { log, events } = await readTimeline(reader, "r1");
    expect([log.length, log.at(-1).attributes.text, events.length]).toEqual([2000, "line 2300", 5200]);
  });
});

describe("the SQLite file", () => {
  it("reads as empty before it exists, and is not created by reading", async () => {
    const file = scratchFile();
    expect(await readTraceFile(file).records()).toEqual([]);
    expect(await diagnoseTracer({ file, notify: [], env: {} })).toMatchObject([{ status: "ok" }]);
    expect(existsSync(file)).toBe(false);
  });

  it("is refused untouched when a newer version wrote it", async () => {
    const file = scratchFile();
    const db = new DatabaseSync(file);
    db.exec("create table future (x); pragma user_version = 99");
    db.close();
    const before = readFileSync(file);
    expect(() => createTracer({ file })).toThrow(/newer version.*Upgrade/);
    await expect(readTraceFile(file).records()).rejects.toMatchObject({ badInput: true });
    expect(readFileSync(file).equals(before)).toBe(true);
    expect(readdirSync(dirname(file))).toEqual(["trace.db"]);
  });

  it("is named, with the way out, when it is damaged", async () => {
    const file = scratchFile();
    writeFileSync(file, "not a database".repeat(100));
    expect(() => createTracer({ file })).toThrow(/trace\.db cannot be used.*move it away/);
    expect(await diagnoseTracer({ file, notify: [], env: {} })).toMatchObject([{ status: "fail" }]);
  });

  it("loses nothing while another program has it locked, and says so once", async () => {
    const { tracer, reader, file, problems } = scratchTracer();
    const other = new DatabaseSync(file);
    other.exec("begin immediate");
    const run = tracer.startRun({ name: "run" });
    run.event("during");
    other.close();
    run.event("after");
    await eventually(async () =>
      expect((await reader.records()).map(({ name }) => name)).toEqual(["run", "during", "after"]),
    );
    expect(problems).toEqual([expect.stringContaining("database is locked")]);
  });
});

describe("other sinks", () => {
  it("records a JSONL file's failure as a degradation, and goes on", async () => {
    const jsonl = `${scratchFile()}.jsonl`;
    mkdirSync(jsonl);
    const { tracer, reader, problems } = scratchTracer({ jsonl });
    tracer.startRun({ name: "run" }).end();
    expect(problems).toEqual([expect.stringContaining("EISDIR")]);
    expect((await reader.records()).map(({ name }) => name)).toEqual(["run", "degraded", "run"]);
  });

  it("starts a new line after one that a crash cut short", () => {
    const jsonl = `${scratchFile()}.jsonl`;
    writeFileSync(jsonl, '{"at":');
    scratchTracer({ jsonl }).tracer.event("next");
    expect(JSON.parse(lines(jsonl)[1]).name).toBe("next");
  });

  it("offers a sink its records again, in order, until it takes them", async () => {
    const taken = [];
    let tries = 0;
    async function write(records) {
      if (++tries === 1) throw new Error("away");
      taken.push(...records.map(({ name }) => name));
    }
    const { tracer, problems } = scratchTracer({ sinks: [{ name: "mine", write }] });
    tracer.event("a");
    await eventually(() => expect(problems).toEqual(["mine: away"]));
    tracer.event("b");
    await tracer.close();
    expect(taken).toEqual(["a", "b"]);
  });

  it("bounds the queue of a sink that hangs, and still keeps every record", async () => {
    const { tracer, reader, problems } = scratchTracer({
      sinks: [{ name: "stuck", write: () => new Promise(() => {}) }],
    });
    for (let count = 0; count < 10_100; count++) tracer.event("tick");
    await tracer.close({ drainMs: 10 });
    expect(problems).toEqual([expect.stringMatching(/dropped/), expect.stringMatching(/10000 .*unsent/)]);
    expect((await reader.records({ limit: 20_000 })).filter(({ name }) => name === "tick")).toHaveLength(
      10_100,
    );
  });
});

describe("retention", () => {
  it("deletes old runs whole, but not one that is active or was resumed", async () => {
    let now = 0;
    const { tracer, reader } = scratchTracer({ clock: () => now, retention: { days: 7 } });
    tracer.event("old");
    for (const id of ["old", "resumed"]) tracer.startRun({ id, name: id }).end();
    tracer.startRun({ name: "active" });
    now = 5 * DAY;
    tracer.startRun({ id: "resumed", name: "resumed" }).end();
    now = 8 * DAY;
    tracer.event("new");
    const names = (await reader.records()).map(({ name }) => name);
    expect(names).toEqual(["resumed", "resumed", "active", "resumed", "resumed", "new"]);
  });

  it.each([1, 100])("keeps both files near the size that was set, over %i runs", async (runs) => {
    const jsonl = `${scratchFile()}.jsonl`;
    const { tracer, reader, file } = scratchTracer({ jsonl, retention: { megabytes: 1 } });
    for (let id = 1; id <= runs; id++) {
      const run = tracer.startRun({ id: String(id), name: "run" });
      for (let count = 0; count < 3000 / runs; count++) run.event("tick", { text: "x ".repeat(500) });
      run.end();
    }
    await tracer.close();
    for (const bytes of [statSync(file).size, statSync(jsonl).size + statSync(`${jsonl}.1`).size]) {
      expect(bytes / 2 ** 20).toBeGreaterThan(0.5);
      expect(bytes / 2 ** 20).toBeLessThan(1.2);
    }
    expect(await reader.records({ newest: true, limit: 1 })).toMatchObject([{ runId: String(runs) }]);
  });

  it("ages lines out of the JSONL files, across restarts", async () => {
    const jsonl = `${scratchFile()}.jsonl`;
    const start = Date.now() - 8 * DAY;
    for (const day of [0, 4, 8]) {
      const { tracer } = scratchTracer({ jsonl, clock: () => start + day * DAY, retention: { days: 7 } });
      tracer.event(`day ${day}`);
      await tracer.close();
    }
    const names = [...lines(`${jsonl}.1`), ...lines(jsonl)].map((line) => JSON.parse(line).name);
    expect(names).toEqual(["day 4", "day 8"]);
  });
});
