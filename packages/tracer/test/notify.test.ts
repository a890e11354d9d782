import { readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { Webhook } from "standardwebhooks";
import { describe, expect, it } from "vitest";
import { diagnoseTracer, readNotifyTargets } from "../src/index.ts";
import { eventually, scratchFile, scratchTracer, startReceiver } from "./scratch-tracer.ts";

const HOUR = 3_600_000;
const READY = {
  kind: "pull-request-ready",
  key: "r1",
  title: "shop#7 is ready",
  text: "Verdict: ship",
  url: "https://forge.invalid/pull/8?a=1&b=2",
};
const finish = (tracer) => tracer.close({ drainMs: 60_000 });

async function send(target, ...notifications) {
  const receiver = await startReceiver();
  const { tracer } = scratchTracer({ notify: [{ ...target, url: receiver.url }] });
  for (const notification of notifications) tracer.notify(notification);
  await finish(tracer);
  return receiver;
}

describe("tracers that share their notices", () => {
  const DOWN = { kind: "pool-exhausted", key: "pool", title: "Down" };

  it("tell each thing once between them, and one tells of the end of what another began", async () => {
    const receiver = await startReceiver();
    const sent = new Map();
    const sharedNotices = {
      last: async (key) => sent.get(key),
      replace: async (key, last, next) => sent.get(key) === last && Boolean(sent.set(key, next)),
    };
    const open = () =>
      scratchTracer({ notify: [{ use: "webhook", url: receiver.url }], sharedNotices }).tracer;
    const [a, b, c] = [open(), open(), open()];
    for (const tracer of [a, b]) tracer.notify(DOWN);
    await Promise.all([a, b].map(finish));
    c.notify({ ...DOWN, kind: "pool-back" });
    await finish(c);
    expect(receiver.bodies().map(({ type }) => type)).toEqual(["pool-exhausted", "pool-back"]);
  });

  it("go by their own list, and say so, while the shared one fails", async () => {
    const receiver = await startReceiver();
    const problems = [];
    const { tracer } = scratchTracer({
      notify: [{ use: "webhook", url: receiver.url }],
      sharedNotices: { last: () => Promise.reject(new Error("away")) },
      onProblem: (message) => problems.push(message),
    });
    for (const notification of [DOWN, DOWN]) tracer.notify(notification);
    await finish(tracer);
    expect([receiver.bodies().length, problems]).toEqual([
      1,
      ["the shared list of sent notifications: away"],
    ]);
  });
});

describe("formats", () => {
  it("sends Slack blocks", async () => {
    expect((await send({ use: "slack" }, READY)).bodies()).toMatchObject([
      {
        text: READY.title,
        blocks: [
          { type: "header", text: { type: "plain_text", text: READY.title } },
          { type: "section", text: { type: "plain_text", text: READY.text } },
          { type: "section", text: { type: "mrkdwn", text: "<https://forge.invalid/pull/8?a=1&amp;b=2>" } },
        ],
      },
    ]);
  });

  it("sends Teams an Adaptive Card", async () => {
    const [{ type, attachments }] = (await send({ use: "teams" }, READY)).bodies();
    expect([type, attachments[0].contentType]).toEqual([
      "message",
      "application/vnd.microsoft.card.adaptive",
    ]);
    expect(attachments[0].content).toMatchObject({
      type: "AdaptiveCard",
      body: [{ inlines: [{ text: READY.title }] }, { inlines: [{ text: READY.text }] }],
      actions: [{ type: "Action.OpenUrl", url: READY.url }],
    });
  });

  it.each([
    [`whsec_${btoa("a secret of some length")}`, undefined],
    ["any old passphrase", { format: "raw" }],
  ])("signs a webhook so that the Standard Webhooks library accepts it (%s)", async (secret, options) => {
    const [{ body, headers }] = (await send({ use: "webhook", secret }, READY)).requests;
    const { kind, ...data } = READY;
    expect(new Webhook(secret, options).verify(body, headers)).toMatchObject({ type: kind, data });
    expect(() => new Webhook(secret, options).verify(`${body} `, headers)).toThrow();
  });

  it.each(["slack", "teams", "webhook"])("lets issue text ping no one on %s", async (use) => {
    const text = "<!channel> <@U123> @here <at>Ada</at>";
    const { requests } = await send({ use }, { ...READY, title: text, text, url: "javascript:alert(1)" });
    expect(String(requests[0].body)).toContain("channel");
    expect(String(requests[0].body)).not.toMatch(/<[!@a/]|@\w|javascript/);
  });

  it("keeps within the sizes that Slack and Teams take", async () => {
    const huge = { ...READY, title: "@🧵".repeat(5000), text: "<@".repeat(50_000) };
    const [long, empty] = (
      await send({ use: "slack" }, huge, { kind: "failed", key: "k", title: " ", text: "" })
    ).bodies();
    expect(long.blocks[0].text.text.length).toBeLessThanOrEqual(150);
    expect(long.blocks[1].text.text.length).toBeLessThanOrEqual(3000);
    expect(empty.blocks).toMatchObject([{ text: { text: "failed" } }]);
    expect((await send({ use: "teams" }, huge)).requests[0].body.length).toBeLessThan(28_000);
  });
});

describe("what is sent", () => {
  it("sends a target only the kinds that it asks for", async () => {
    const receiver = await send({ use: "webhook", events: ["failed"] }, READY, { ...READY, kind: "failed" });
    expect(receiver.bodies().map(({ type }) => type)).toEqual(["failed"]);
  });

  it.each([
    ["a repeat for half a day", "failed@0 failed@0 failed@11 failed@72", "failed failed"],
    ["a repeat, but not another cause", "failed@0@disk failed@1@disk failed@2@network", "failed failed"],
    ["a repeat of the caller's own kind", "backup-late@0 backup-late@1", "backup-late"],
    ["a pull request for good", "pull-request-ready@0@a pull-request-ready@72@b", "pull-request-ready"],
    ["an outage in other words", "pool-exhausted@0@a pool-exhausted@1@b", "pool-exhausted"],
    [
      "nothing of a pool that changes",
      "pool-exhausted@0 pool-back@0 pool-exhausted@0",
      "pool-exhausted pool-back pool-exhausted",
    ],
    ["the end of an outage that was never told", "pool-back@0 slot-back@0", ""],
    [
      "an outage for half a day",
      "pool-exhausted@0 pool-exhausted@11 pool-exhausted@12",
      "pool-exhausted pool-exhausted",
    ],
    [
      "a flapping slot for an hour",
      "slot-down@0 slot-back@0 slot-down@0.5 slot-back@0.6 slot-down@1",
      "slot-down slot-back slot-down",
    ],
  ])("holds back %s, across restarts", async (_, kindsAtHours, sent) => {
    const { url, bodies } = await startReceiver();
    const file = scratchFile();
    for (const [kind, hours, text] of kindsAtHours.split(" ").map((entry) => entry.split("@"))) {
      const { tracer } = scratchTracer({
        file,
        notify: [{ use: "webhook", url }],
        clock: () => hours * HOUR,
      });
      tracer.notify({ kind, key: "subject", title: kind, text });
      await finish(tracer);
    }
    expect(
      bodies()
        .map(({ type }) => type)
        .join(" "),
    ).toBe(sent);
  });
});

describe("delivery", () => {
  it("tries again with the same id, no sooner than Retry-After says", async () => {
    const limited = { status: 429, headers: { "retry-after": "1" } };
    const { url, requests } = await startReceiver(
      (count) => [{ status: 503 }, limited][count - 1] ?? { status: 200 },
    );
    const { tracer } = scratchTracer({ notify: [{ use: "webhook", url }] });
    tracer.notify(READY);
    await eventually(() => expect(requests).toHaveLength(2));
    await finish(tracer);
    expect(requests).toHaveLength(3);
    expect(requests[2].at - requests[1].at).toBeGreaterThan(950);
    expect(new Set(requests.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
  });

  it("gives up a message that is refused, says so without the URL, and sends the next", async () => {
    const { url, requests } = await startReceiver(() => ({ status: 404 }));
    const { tracer, problems, file } = scratchTracer({
      notify: [{ use: "slack", url: `${url}/hook-secret` }],
    });
    for (const key of ["a", "b"]) tracer.notify({ ...READY, key });
    await finish(tracer);
    expect(requests).toHaveLength(2);
    expect(problems).toEqual([expect.stringMatching(/^slack notifications: HTTP 404; check/)]);
    expect(readFileSync(file, "latin1")).not.toContain("hook-secret");
  });

  it("sends after a restart what one target missed, and to that target only", async () => {
    const slow = await startReceiver((count) => (count === 1 ? "hang" : { status: 200 }));
    const quick = await startReceiver();
    const options = {
      file: scratchFile(),
      notify: [slow, quick].map(({ url }) => ({ use: "webhook", url })),
    };
    const { tracer } = scratchTracer(options);
    for (const key of ["a", "b"]) tracer.notify({ ...READY, key });
    const outbox = new DatabaseSync(options.file).prepare("select * from outbox");
    await eventually(() => expect([slow.requests.length, outbox.all().length]).toEqual([1, 2]));
    await tracer.close({ drainMs: 0 });
    await finish(scratchTracer(options).tracer);
    expect(slow.bodies().map(({ data }) => data.key)).toEqual(["a", "a", "b"]);
    expect(quick.bodies().map(({ data }) => data.key)).toEqual(["a", "b"]);
  });

  it("bounds the queue of a target that hangs", async () => {
    const { url } = await startReceiver(() => "hang");
    const { tracer, problems } = scratchTracer({ notify: [{ use: "teams", url }] });
    for (let key = 0; key < 210; key++) tracer.notify({ ...READY, key: String(key) });
    await tracer.close({ drainMs: 0 });
    expect(problems).toEqual([expect.stringMatching(/over 200 /), expect.stringMatching(/200 .*unsent/)]);
  });

  it("still sends, and only once, while the trace file is locked", async () => {
    const { url, requests } = await startReceiver();
    const { tracer, file } = scratchTracer({ notify: [{ use: "slack", url }] });
    const other = new DatabaseSync(file);
    other.exec("begin immediate");
    tracer.notify(READY);
    tracer.notify(READY);
    await finish(tracer);
    other.close();
    expect(requests).toHaveLength(1);
  });
});

describe("settings", () => {
  const setting = { use: "webhook", urlEnv: "HOOK_URL", secretEnv: "HOOK_SECRET" };
  const env = { HOOK_URL: " https://hooks.invalid/private\r\n", HOOK_SECRET: "private" };

  it("takes the URL and the secret from the variables that are named", async () => {
    expect(readNotifyTargets([setting], env)).toEqual([
      { use: "webhook", url: "https://hooks.invalid/private", secret: "private" },
    ]);
    const [, diagnosis] = await diagnoseTracer({ file: scratchFile(), notify: [setting], env });
    expect(diagnosis).toEqual({
      name: "webhook notifications",
      status: "ok",
      detail: "sent to hooks.invalid",
    });
  });

  it.each([
    [{ HOOK_URL: "" }, /HOOK_URL is not set/],
    [{ HOOK_SECRET: "whsec_not base64" }, /HOOK_SECRET starts with whsec_/],
    [{ HOOK_SECRET: undefined }, /HOOK_SECRET is not set/],
    [{ HOOK_URL: "hooks.invalid/private" }, /^notify: HOOK_URL must hold an http(?!.*private)/],
  ])("names the variable that is wrong in %j", (change, message) => {
    expect(() => readNotifyTargets([setting], { ...env, ...change })).toThrow(message);
  });
});
