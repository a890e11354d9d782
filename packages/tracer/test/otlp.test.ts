import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { gunzipSync } from "node:zlib";
import { freePort, peer, scratchFolder, scrubbedEnv } from "@nightloom/testkit";
import { describe, expect, it, onTestFinished } from "vitest";
import { readOtlpSettings } from "../src/otlp/read-otlp-settings.ts";
import { CALL, eventually, scratchFile, scratchTracer, startReceiver } from "./scratch-tracer.ts";

const finish = (tracer) => tracer.close({ drainMs: 60_000 });
const asJson = (url, more = {}) => ({
  OTEL_EXPORTER_OTLP_ENDPOINT: url,
  OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
  ...more,
});
const spansIn = (bodies) => bodies.flatMap((body) => body.resourceSpans[0].scopeSpans[0].spans);
const valuesOf = ({ attributes }) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

describe("export", () => {
  it("sends a run as one trace, with model calls under the GenAI names", async () => {
    const { url, requests } = await startReceiver();
    const otlp = asJson(url, {
      OTEL_SERVICE_NAME: "night",
      OTEL_RESOURCE_ATTRIBUTES: "team=web%20shop",
      OTEL_EXPORTER_OTLP_HEADERS: "authorization=Basic%20YQ==",
      OTEL_EXPORTER_OTLP_COMPRESSION: "gzip",
    });
    const { tracer } = scratchTracer({ otlp, clock: () => 5000 });
    const build = tracer.startRun({ id: "r1", name: "shop#7" }).span("build");
    build.modelCall({ ...CALL, prompt: "private" });
    build.degraded("sandbox", "absent");
    build.end("failed");
    await finish(tracer);

    expect(requests[0]).toMatchObject({ path: "/v1/traces", headers: { authorization: "Basic YQ==" } });
    const bodies = requests.map(({ body }) => JSON.parse(gunzipSync(body)));
    expect(valuesOf(bodies[0].resourceSpans[0].resource)).toMatchObject({
      "service.name": "night",
      team: "web shop",
    });
    const [call, step, run] = spansIn(bodies);
    const { traceId } = run;
    expect(valuesOf(run)).toMatchObject({ "nightloom.status": "interrupted", "nightloom.run.id": "r1" });
    expect(step).toMatchObject({
      traceId,
      parentSpanId: run.spanId,
      status: { code: 2 },
      events: [{ name: "degraded" }],
    });
    expect(call).toMatchObject({
      traceId,
      parentSpanId: step.spanId,
      name: "chat large",
      kind: 3,
      startTimeUnixNano: "4100000000",
    });
    expect(valuesOf(call)).toEqual({
      "gen_ai.operation.name": "chat",
      "gen_ai.provider.name": "acme",
      "gen_ai.request.model": "large",
      "gen_ai.conversation.id": "r1",
      "gen_ai.usage.input_tokens": 1200,
      "gen_ai.usage.output_tokens": 80,
      "nightloom.slot": "acme/large",
      "nightloom.cost_usd": 0.0048,
      "nightloom.wait_ms": 30,
      "nightloom.failovers": JSON.stringify(CALL.failovers),
    });
  });

  it("keeps a resumed run in its trace", async () => {
    const { url, bodies } = await startReceiver();
    for (const id of ["r1", "r1", "r2"]) {
      const { tracer } = scratchTracer({ otlp: asJson(url) });
      tracer.startRun({ id, name: "run" });
      await finish(tracer);
    }
    const [first, resumed, other] = spansIn(bodies()).map(({ traceId }) => traceId);
    expect(resumed).toBe(first);
    expect(other).not.toBe(first);
  });

  it("sends nothing that the sampler leaves out", async () => {
    const { url, requests } = await startReceiver();
    const { tracer } = scratchTracer({
      otlp: asJson(url, { OTEL_TRACES_SAMPLER: "parentbased_always_off" }),
    });
    tracer.startRun({ name: "run" }).modelCall(CALL);
    await finish(tracer);
    expect(requests).toEqual([]);
  });

  it("records that a receiver refuses it, and keeps the run", async () => {
    const { url, requests } = await startReceiver(() => ({ status: 401 }));
    const { tracer, reader } = scratchTracer({ otlp: asJson(url) });
    tracer.startRun({ name: "run" }).end();
    await finish(tracer);
    expect(requests).toHaveLength(1);
    expect(await reader.records()).toMatchObject([
      { type: "run-start" },
      { type: "run-end" },
      { name: "degraded", attributes: { what: "OTLP export", cause: expect.stringContaining("HTTP 401") } },
    ]);
  });
});

it("lets no secret reach any sink", async () => {
  const [collector, hook] = [await startReceiver(), await startReceiver()];
  const jsonl = `${scratchFile()}.jsonl`;
  const own = [];
  const { tracer, file } = scratchTracer({
    jsonl,
    bodies: true,
    secrets: ["provider-hunter", undefined],
    otlp: asJson(collector.url, { OTEL_EXPORTER_OTLP_HEADERS: "authorization=Bearer%20collector-hunter" }),
    notify: [{ use: "webhook", url: hook.url, secret: "webhook-hunter" }],
    sinks: [{ name: "own", write: async (records) => void own.push(...records) }],
  });
  const text = "provider-hunter collector-hunter webhook-hunter run-hunter";
  const run = tracer.startRun({ name: "provider-hunter" });
  run.addSecret("run-hunter");
  run.span(text, { text }).log(text);
  run.modelCall({ ...CALL, prompt: text, reply: text, error: text });
  tracer.notify({ kind: "failed", key: text, title: text, text, url: `https://forge.invalid/${text}` });
  await finish(tracer);

  const sent = [collector, hook].map(({ bodies }) => JSON.stringify(bodies()));
  for (const sink of [
    readFileSync(file, "latin1"),
    readFileSync(jsonl, "utf8"),
    JSON.stringify(own),
    ...sent,
  ]) {
    expect(sink).toContain("[redacted]");
    expect(sink).not.toContain("hunter");
  }
});

describe("the OTEL_* variables", () => {
  const on = { OTEL_EXPORTER_OTLP_ENDPOINT: "http://collector.invalid:4318/" };
  const invalid = (word) => ({ kind: "invalid", problem: expect.stringContaining(word) });

  it.each([
    [{}, { url: "http://collector.invalid:4318/v1/traces", protocol: "http/protobuf", ratio: 1 }],
    [{ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: "https://other.invalid/in" }, { url: "https://other.invalid/in" }],
    [{ OTEL_TRACES_SAMPLER: "traceidratio", OTEL_TRACES_SAMPLER_ARG: "0.25" }, { ratio: 0.25 }],
    [{ OTEL_EXPORTER_OTLP_ENDPOINT: " " }, { kind: "off" }],
    [{ OTEL_SDK_DISABLED: "TRUE" }, { kind: "off" }],
    [{ OTEL_TRACES_EXPORTER: "none" }, { kind: "off" }],
    [{ OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }, invalid("http/protobuf")],
    [{ OTEL_EXPORTER_OTLP_ENDPOINT: "collector.invalid:4318" }, invalid("http://HOST")],
    [{ OTEL_EXPORTER_OTLP_TIMEOUT: "10s" }, invalid("milliseconds")],
    [{ OTEL_TRACES_SAMPLER: "jaeger_remote" }, invalid("OTEL_TRACES_SAMPLER")],
  ])("reads %j", (env, settings) => {
    expect(readOtlpSettings({ ...on, ...env })).toMatchObject(settings);
  });

  it("says why export is off when they are wrong", () => {
    const { problems } = scratchTracer({ otlp: { ...on, OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" } });
    expect(problems).toEqual([expect.stringMatching(/^OTLP export: "grpc" is not supported/)]);
  });
});

const viewer = peer("otel-tui");
describe.skipIf(viewer.absent)(`a real receiver ${viewer.note}`, () => {
  it("shows spans that were sent as protobuf and as JSON", async () => {
    const port = await freePort();
    const command = `stty rows 40 cols 240; exec "$VIEWER" --host 127.0.0.1 --http ${port} --grpc 0 --disable-internal-metrics`;
    // `script` gives it the terminal that it needs.
    const terminal = spawn("script", ["-qfc", command, "/dev/null"], {
      env: scrubbedEnv(scratchFolder(), { TERM: "xterm", VIEWER: viewer.path }),
    });
    onTestFinished(async () => {
      terminal.stdin.write("\x03");
      await once(terminal, "exit");
    });
    let screen = "";
    terminal.stdout.on("data", (chunk) => {
      screen += chunk;
    });
    const url = `http://127.0.0.1:${port}`;
    await eventually(() => fetch(url));

    for (const encoding of ["protobuf", "json"]) {
      const otlp = { OTEL_EXPORTER_OTLP_ENDPOINT: url, OTEL_EXPORTER_OTLP_PROTOCOL: `http/${encoding}` };
      const { tracer, problems } = scratchTracer({ otlp });
      tracer.startRun({ name: `${encoding}-run` }).modelCall(CALL);
      await finish(tracer);
      expect(problems).toEqual([]);
    }
    await eventually(() => expect(stripVTControlCharacters(screen)).toMatch(/protobuf-run.*json-run/s));
  });
});
