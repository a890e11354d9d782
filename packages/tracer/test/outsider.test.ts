import { readdirSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@nightloom/testkit";
import { execa } from "execa";
import { expect, it, onTestFinished } from "vitest";
import { checkNode } from "../src/check-input.ts";
import { createTracer, readTraceFile } from "../src/index.ts";
import { spanAssembler } from "../src/otlp/assemble-spans.ts";
import { scratchTracer, startReceiver } from "./scratch-tracer.ts";

it("keeps an error's stack, cause and code, and redacts them", async () => {
  const { tracer, reader } = scratchTracer({ secrets: ["hunter22"] });
  const cause = Object.assign(new Error("refused hunter22"), { code: "ECONNREFUSED" });
  const error = new AggregateError([cause], "no backup", { cause });
  tracer.event("as an attribute", { error });
  tracer.event("as the attributes", error);
  const kept = { message: "refused [redacted]", code: "ECONNREFUSED" };
  const stack = expect.stringContaining("outsider.test.ts");
  const attributes = {
    error: { name: "AggregateError", message: "no backup", stack, cause: kept, errors: [kept] },
  };
  const records = await reader.records();
  expect(records).toMatchObject([{ attributes }, { attributes }]);
  expect(JSON.stringify(records)).not.toContain("hunter22");
});

it("takes fetch's headers, a program's bytes and a call to a model with no provider", async () => {
  const { tracer, reader } = scratchTracer();
  const run = tracer.startRun({
    name: "night",
    attributes: { "http.request.method": "GET", "cart.size": 2 },
  });
  run.event("request", { headers: new Headers({ Cookie: "id=7", Accept: "*/*" }) });
  run.log(Buffer.from("é\n"));
  run.modelCall({ slot: "gpt-5", inputTokens: 1, outputTokens: 2, durationMs: 3 });
  run.end("ok", { "gen_ai.response.finish_reasons": ["stop"] });
  const records = await reader.records();
  expect(records[1].attributes).toEqual({ headers: { accept: "*/*", cookie: "[redacted]" } });
  expect(records[2].attributes).toEqual({ text: "é\n" });
  expect(records.map(spanAssembler()).filter(Boolean)).toMatchObject([
    { name: "chat gpt-5", attributes: { "gen_ai.request.model": "gpt-5" } },
    {
      attributes: {
        "http.request.method": "GET",
        "gen_ai.response.finish_reasons": ["stop"],
        "nightloom.cart.size": 2,
      },
    },
  ]);
});

it("makes no file for :memory:, and notifies though the program never closes it", async () => {
  const { url, bodies } = await startReceiver();
  const cwd = scratchFolder();
  const script = `import { createTracer } from ${JSON.stringify(join(import.meta.dirname, "../src/index.ts"))};
    const tracer = createTracer({ file: ":memory:", notify: [{ use: "webhook", url: "${url}" }] });
    tracer.notify({ kind: "backup-late", title: "No backup" });`;
  await execa(process.execPath, ["--input-type=module", "-e", script], { cwd });
  expect([readdirSync(cwd), bodies()]).toMatchObject([[], [{ type: "backup-late" }]]);
});

const open = (options) => createTracer({ file: ":memory:", ...options });

it.each([
  ["needs Node 22.19 or later", () => checkNode("22.9.0")],
  ["file must name", () => createTracer("trace.db")],
  ['no option "secret"', () => open({ secret: "hunter22" })],
  ["secrets must be an array", () => open({ secrets: "hunter22" })],
  ["notify[0].url must be", () => open({ notify: [{ use: "slack", url: undefined }] })],
  ["notify[0].use must be", () => open({ notify: [{ url: "http://127.0.0.1" }] })],
  ["sinks[0] must be", () => open({ sinks: [() => {}] })],
  ["retention must be", () => open({ retention: 7 })],
  ["otlp takes variables", () => open({ otlp: { endpoint: "http://127.0.0.1" } })],
  ["cannot be read back", () => readTraceFile(":memory:")],
  ["The run's name must be", (tracer) => tracer.startRun("night")],
  ["The run's id must be", (tracer) => tracer.startRun({ id: 7, name: "night" })],
  ["status must be one of", (tracer) => tracer.startRun({ name: "night" }).end(new Error("no"))],
  ["The notification's title must be", (tracer) => tracer.notify({ kind: "failed", message: "no" })],
])("a mistake is named: %s", (message, mistake) => {
  const tracer = open();
  onTestFinished(() => tracer.close());
  expect(() => mistake(tracer)).toThrow(message);
});
