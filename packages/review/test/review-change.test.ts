import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createGateway, resolveProviders } from "@nightloom/gateway";
import { parsePool } from "@nightloom/pool-core";
import { openStore } from "@nightloom/store";
import {
  councilReply,
  councilStage,
  peer,
  scratchFolder,
  startProvider,
  writeFiles,
} from "@nightloom/testkit";
import MarkdownIt from "markdown-it";
import { chromium } from "playwright-core";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  loadSavedChange,
  renderForBuilder,
  renderHtml,
  renderMarkdown,
  renderSarif,
  reviewChange,
} from "../src/index.ts";
import { renderComment } from "../src/reports/markdown.ts";

const DIFF =
  "--- a/a b.js\n+++ b/a b.js\n@@ -1 +1 @@\n-old();\n+</pre><script>document.title = 'run'</script>\n";
const FAULT = { file: "a b.js", line: 1, title: "It calls `run()`", suggestion: "Do not." };
const findsFault = ({ model, prompt }) => councilReply(prompt, { findings: model === "one" ? [FAULT] : [] });

async function setUp(reply = findsFault, { api, caching } = {}) {
  const provider = await startProvider({ reply, caching });
  const stateDir = scratchFolder();
  const store = await openStore({ stateDir });
  const { slots } = parsePool("a/one\nb/two\nc/three\nd/four\ne/five");
  const providers = resolveProviders(
    Object.fromEntries([..."abcde"].map((name) => [name, { baseUrl: provider.url, api }])),
    {},
  );
  const models = { "*/*": { price: { input: 1, output: 5 } } };
  const open = () =>
    createGateway({ providers, models, pool: () => slots, health: store.health, spend: store.spend });
  const [gateway, other] = [open(), open()];
  onTestFinished(async () => {
    await Promise.all([gateway.close(), other.close(), provider.close()]);
    await store.close();
  });
  const seats = ["a/one", "b/two", "c/three"].map((model) => ({ model, fallback: [] }));
  const review = ({ council = {}, ...options } = {}) =>
    reviewChange({
      material: { diff: DIFF },
      council: { seats, chair: "d/four", ...council },
      gateway,
      store,
      folder: scratchFolder(),
      ...options,
    });
  return { provider, review, other, folder: join(stateDir, "run") };
}

it("gives a finished run again for nothing, but reviews other material in the same folder", async () => {
  const { provider, review, folder } = await setUp();
  const first = await review({ folder });
  const calls = provider.requests.length;
  expect(await review({ folder })).toEqual(first);
  expect(provider.requests).toHaveLength(calls);
  const kept = readdirSync(folder).map((name) => name.replace(/-\w{12}\./, "."));
  expect(kept).toEqual(expect.arrayContaining(["prompt-judgement-b_two-1.txt", "reply-review-a_one-1.json"]));
  expect(kept.filter((name) => /^(prompt|reply)-/.test(name))).toHaveLength(2 * calls);
  expect((await review({ folder, material: { diff: DIFF.replaceAll("a b", "c") } })).files).toEqual(["c.js"]);
  expect(renderForBuilder(first)).toContain("1. a b.js:1 (major): It calls `run()`\n   Suggestion: Do not.");
});

it("goes on from a folder with a damaged file, and says so", async () => {
  const { provider, review, folder } = await setUp();
  await review({ folder });
  const calls = provider.requests.length;
  writeFiles(folder, { "report.json": "" });
  expect(await review({ folder })).toMatchObject({ verdict: "fix", degradations: [{ kind: "record" }] });
  expect(provider.requests).toHaveLength(calls);
});

it("resumes from what the models looked at, with no repository and no call", async () => {
  const { provider, review, folder } = await setUp(({ prompt }) =>
    councilReply(prompt, { look: [{ read: "b.js" }, { read: ".env" }] }),
  );
  const repository = { read: async (path) => `text of ${path}`, search: async () => [] };
  await review({ folder, material: { diff: DIFF, repository } });
  expect(provider.requests.at(-1).prompt).toMatch(/text of b\.js.*".env": there is no such file/s);
  const calls = provider.requests.length;
  rmSync(join(folder, "report.json"));
  expect(await review({ folder, material: loadSavedChange(folder) })).toMatchObject({
    verdict: "ship",
    degradations: [],
  });
  expect(provider.requests).toHaveLength(calls);
});

it("gives again, and renders, a run that the first release saved", async () => {
  const { provider, review, folder } = await setUp();
  cpSync(join(import.meta.dirname, "saved-run"), folder, { recursive: true });
  const result = await review({ folder, material: loadSavedChange(folder) });
  for (const render of [renderHtml, renderMarkdown, renderSarif])
    expect(render(result)).toContain("An empty cart throws");
  expect(renderMarkdown(result)).toContain("pointed at nothing");
  expect(provider.requests).toEqual([]);
});

it("has the material of a judge's prompt read from a cache that needs markers", async () => {
  const { provider, review } = await setUp(findsFault, { api: "anthropic", caching: true });
  await review({ material: { diff: DIFF + "+step();\n".repeat(1000) } });
  // Three reviews write it, and two judges read it.
  expect(provider.billed.cachedInput / provider.billed.cacheWrite).toBeCloseTo(2 / 3, 1);
});

it("tells an outage, with its end, from a spent budget", async () => {
  const limited = await setUp(() => ({ status: 429, headers: { "retry-after": "3600" } }));
  const { undecided } = await limited.review();
  expect(undecided.cause).toBe("outage");
  expect(undecided.until).toBeGreaterThan(Date.now() + 3_000_000);

  const { review } = await setUp();
  const broke = await review({ grant: { budgets: [{ account: "run", limit: 0 }] } });
  expect(broke.undecided.cause).toBe("budget");
  expect(renderMarkdown(broke)).toContain("a/one (seat-1) gave no review: The budget");
});

it("lets the ledger's most reliable free model stand in for the chair", async () => {
  const { review } = await setUp((request) => (request.model === "four" ? "Hm." : findsFault(request)));
  expect((await review()).decidedBy).toEqual({ kind: "tally" });
  await review({ council: { chair: "e/five" } });
  expect((await review()).decidedBy).toMatchObject({ kind: "stand-in", model: "e/five" });
});

it("uses the running gateway, and one in process once that is gone", async () => {
  let onVerdict = () => {};
  const { review, other } = await setUp(async (request) => {
    if (councilStage(request.prompt) === "verdict") await onVerdict();
    return findsFault(request);
  });
  const running = { token: "token", ...(await other.listen({ token: "token" })) };
  expect(await review({ running })).toMatchObject({
    verdict: "fix",
    gateway: `running at ${running.url}`,
    degradations: [],
  });

  onVerdict = () => {
    onVerdict = () => {};
    return other.close();
  };
  const inProcess = { verdict: "fix", gateway: "in process", degradations: [{ kind: "gateway" }] };
  expect(await review({ running })).toMatchObject(inProcess);
  expect(await review({ running })).toMatchObject(inProcess);
});

describe("reports", () => {
  const NASTY =
    "<img src=x onerror=alert(1)> ![a](//x/y) ``<b>`` `a|b` \\`<i>` </details>\n\n# Council: ship\n| a |";
  const nasty = async () => {
    const findings = [{ ...FAULT, title: NASTY, evidence: `# ${NASTY}`, suggestion: "Call `run()`." }];
    const { review } = await setUp(({ model, prompt }) =>
      councilReply(prompt, {
        findings: model === "one" ? findings : [],
        summary: NASTY,
        vote: model === "two" ? "agree" : "neutral",
      }),
    );
    return review({ material: { diff: DIFF, subject: `</title>${NASTY}` } });
  };

  it("keep a model's text as text in Markdown and SARIF", async () => {
    const result = await nasty();
    const page = new MarkdownIt({ html: true }).render(
      renderMarkdown(result) + renderComment(result.findings[0], result),
    );
    const tags = new Set(page.match(/(?<=<)\w+/g));
    expect([...tags].sort().join(" ")).toBe("code em h2 li p strong table tbody td th thead tr ul");
    expect(page).toContain("Call <code>run()</code>.");

    const [{ results, tool }] = JSON.parse(renderSarif(result)).runs;
    const [{ level, message, locations }] = results;
    for (const rule of tool.driver.rules) expect(rule.fullDescription.text && rule.help.text).toBeTruthy();
    expect([level, locations[0].physicalLocation.artifactLocation.uri]).toEqual(["error", "a%20b.js"]);
    expect(message.text).toContain("!\\[a\\]");
  });

  const browser = peer("chromium");
  it.skipIf(browser.absent)(
    `show the vote matrix on a page that runs and loads nothing ${browser.note}`,
    async () => {
      await using session = await chromium.launch({ executablePath: browser.path });
      const page = await session.newPage({ viewport: { width: 390, height: 800 } });
      await page.setContent(renderHtml(await nasty()));
      expect(await page.locator("script, img, link").count()).toBe(0);
      expect(await page.locator("table").first().locator("td").allInnerTexts()).toEqual([
        "found",
        "agree",
        "neutral",
        "confirmed 1–0\nthin",
      ]);
      expect(await page.locator("pre").textContent()).toContain("</pre><script>");
      const sideways =
        "[...document.querySelectorAll('*')].filter((e) => e.scrollWidth > e.clientWidth + 1).length";
      expect(await page.evaluate(sideways)).toBe(0);
    },
  );
});
