import { join } from "node:path";
import { scratchFolder } from "@nightloom/testkit";
import { createTracer, readTimeline, readTraceFile } from "@nightloom/tracer";
import { expect, it } from "vitest";
import { onBothDatabases } from "./both-databases.ts";

const DAY = 86_400_000;
const record = (id, more = {}) => ({
  ...{ at: Date.now(), id, type: "event", runId: "r1", spanId: null, name: id, status: null, attributes: {} },
  ...more,
});

onBothDatabases("traces", ({ open }) => {
  function tracerOn(store) {
    const file = join(scratchFolder(), "trace.db");
    return { file, tracer: createTracer({ file, sinks: [store.traces.sink()] }) };
  }

  it("answers every query as the tracer's own file does", async () => {
    const store = await open();
    const { file, tracer } = tracerOn(store);
    const run = tracer.startRun({ id: "r1", name: "shop#7" });
    run.span("build", { nested: { list: [1, null] } }).log("a NUL \0 and an emoji 🧵");
    tracer.event("loose");
    tracer.startRun({ id: "r2", name: "shop#8" }).end("failed");
    await tracer.close({ drainMs: 60_000 });

    expect(await store.traces.records()).toHaveLength(8);
    for (const query of [
      {},
      { runId: "r2" },
      { after: 3, limit: 2 },
      { newest: true, limit: 3 },
      { types: ["log", "event"] },
      { types: [] },
    ]) {
      expect(await store.traces.records(query)).toEqual(await readTraceFile(file).records(query));
    }
  });

  it("shows a run that moved between machines as one timeline", async () => {
    for (const host of ["first", "second"]) {
      const { tracer } = tracerOn(await open());
      tracer.startRun({ id: "r1", name: "run", attributes: { host } });
      await tracer.close({ drainMs: 60_000 });
    }
    const { spans } = await readTimeline((await open({ readOnly: true })).traces, "r1");
    expect(spans.map(({ attributes }) => attributes.host)).toEqual(["first", "second"]);
  });

  it("keeps a record once when its batch comes twice", async () => {
    const { traces } = await open();
    await traces.sink().write([record("a")]);
    await traces.sink().write([record("a"), record("b")]);
    expect((await traces.records()).map(({ id }) => id)).toEqual(["a", "b"]);
  });

  it("keeps the last 2,000 log entries of each run, and all else", async () => {
    const { traces } = await open();
    const log = Array.from({ length: 2010 }, (_, line) => record(`line ${line}`, { type: "log" }));
    await traces.sink().write([record("event"), record("other", { type: "log", runId: "r2" }), ...log]);
    const kept = (await traces.records({ limit: 5000 })).map(({ id }) => id);
    expect([kept.length, ...kept.slice(0, 3)]).toEqual([2002, "event", "other", "line 10"]);
  });

  it("deletes records that are past their time", async () => {
    let now = 0;
    const { traces } = await open({ clock: () => now });
    const sink = traces.sink({ keepDays: 7 });
    for (const day of [0, 5, 8]) {
      now = day * DAY;
      await sink.write([record(`day ${day}`, { at: now })]);
    }
    expect((await traces.records()).map(({ id }) => id)).toEqual(["day 5", "day 8"]);
  });
});
