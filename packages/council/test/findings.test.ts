import { councilReply } from "@nightloom/testkit";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { exhibitOfText } from "../src/index.ts";
import { BLOCKER, DOWN, hold, MAJOR, seat } from "./scripted.ts";

const TRACKED = { "page.js": "import { load } from './cart.js';\n\nshow(load().items);\n" };
const repository = {
  read: async (path) => TRACKED[path],
  search: async (text) =>
    text === "load(" ? [{ path: "page.js", line: 3, text: "show(load().items);" }] : [],
};
const CALLER = { file: "page.js", line: 3, severity: "blocker", title: "The caller does not await load" };
const stagesOf = ({ requests }) => requests.map(({ stage }) => stage);

describe("no finding is lost", () => {
  it("in a file that the change does not touch, whose code the judges are shown", async () => {
    const outcome = await hold({ ada: { findings: [CALLER] } }, { repository });
    expect(outcome).toMatchObject({ verdict: "fix", findings: [{ ...CALLER, unplaced: undefined }] });
    expect(outcome.asked("bob", "judgement")[0].prompt).toContain("3 show(load().items);");
  });

  it("at a wrong place, which is sent back once", async () => {
    const mends = ({ prompt }) => ({
      findings: [{ ...BLOCKER, line: prompt.includes('"cart.js:900"') ? 7 : 900 }],
    });
    const { findings, seats } = await hold({ ada: mends });
    expect([findings[0].line, findings[0].unplaced, seats[0].state]).toEqual([7, undefined, "repaired"]);
  });

  it.each([
    ["repeats it", { findings: [{ ...BLOCKER, line: 900 }] }],
    ["drops it", {}],
    ["gives garbage", "Sorry."],
    ["fails", DOWN],
  ])("at a wrong place, when the seat then %s", async (_, second) => {
    const replies = [{ findings: [{ ...BLOCKER, line: 900 }] }, second];
    const outcome = await hold({ ada: () => replies.shift() });
    expect(outcome).toMatchObject({ verdict: "fix", findings: [{ unplaced: true, agree: 2 }] });
    expect(outcome.asked("ada", "review")).toHaveLength(2);
  });

  it("about the whole change", async () => {
    const { verdict, findings } = await hold({ ada: { findings: [{ title: "No test covers this" }] } });
    expect([verdict, findings[0].file, findings[0].status]).toEqual(["fix", undefined, "confirmed"]);
  });

  it("in a merge, whose every report the judges see", async () => {
    const evidence = [
      "reduce() throws for an empty cart.",
      "For an empty cart, reduce() throws, and checkout fails.",
    ];
    const [ada, bob] = evidence.map((text) => ({ findings: [{ ...BLOCKER, evidence: text }] }));
    const { findings, asked } = await hold({ ada, bob });
    expect(findings).toMatchObject([{ reports: evidence.map((text) => ({ evidence: text })) }]);
    for (const text of evidence) expect(asked("cyd", "judgement")[0].prompt).toContain(text);
  });

  it("whatever the seats report", async () => {
    const claim = fc.record({
      file: fc.constantFrom("cart.js", "page.js", "ghost.js", undefined),
      line: fc.integer({ min: 1, max: 50 }),
      title: fc
        .subarray(["cart", "throws", "empty", "price", "cents", "await"], { minLength: 1 })
        .map((words) => words.join(" ")),
    });
    const review = fc.array(claim, { maxLength: 5 });
    const property = fc.asyncProperty(review, review, review, async (...lists) => {
      const [ada, bob, cyd] = lists.map((findings) => ({ findings }));
      const { findings } = await hold({ ada, bob, cyd }, { repository });
      const kept = findings.flatMap(({ reports }) =>
        reports.map(({ author, title }) => `${author} ${title}`),
      );
      const said = ["ada", "bob", "cyd"].flatMap((name, at) =>
        lists[at].map(({ title }) => `seat-${name} ${title}`),
      );
      expect(new Set(kept)).toEqual(new Set(said));
      expect(new Set(findings.map(({ id }) => id)).size).toBe(findings.length);
    });
    await fc.assert(property, { numRuns: 40, seed: 1 });
  });

  it("to a chair that would ship a blocker which nobody disputed", async () => {
    const outcome = await hold({ ada: { findings: [BLOCKER] }, all: { vote: "neutral", verdict: "ship" } });
    expect(outcome).toMatchObject({ verdict: "fix", decidedBy: { overruled: true } });
  });
});

describe("votes", () => {
  it.each([
    ["blocker", "minor", "minor", "minor"],
    ["blocker", "minor", undefined, "blocker"],
    ["blocker", "major", "nit", "major"],
    ["minor", "blocker", "blocker", "blocker"],
  ])("make a %s that judges rate %s and %s a %s", async (severity, bob, cyd, settled) => {
    const scripts = {
      ada: { findings: [{ ...BLOCKER, severity }] },
      bob: { severity: bob },
      cyd: { severity: cyd },
    };
    const { findings, verdict } = await hold(scripts);
    expect([findings[0].severity, verdict]).toEqual([settled, settled === "minor" ? "ship" : "fix"]);
  });

  it("are skipped where they cannot change the result", async () => {
    const finds = { findings: [BLOCKER, MAJOR] };
    expect(stagesOf(await hold({ all: finds }))).toEqual(["review", "review", "review", "verdict"]);
    const seats = ["ada", "bob", "cyd", "dee"].map((name) => seat(name));
    expect(stagesOf(await hold({ all: finds, dee: {} }, { seats }))).not.toContain("judgement");
    expect(stagesOf(await hold({ all: finds, cyd: {} }))).toContain("judgement");
  });

  it("are asked for with a prompt that starts as the judge's own review did", async () => {
    const seats = [
      seat("ada"),
      seat("bob", { lens: { name: "money", focus: "Mind the cents." } }),
      seat("cyd"),
    ];
    const material = { files: [exhibitOfText("cart.js", "a();\nb();")] };
    const { asked } = await hold({ ada: { findings: [BLOCKER] } }, { seats, material });
    const [review, judgement] = ["review", "judgement"].map((stage) => asked("bob", stage)[0]);
    const shared = [...judgement.prompt].findIndex((letter, at) => letter !== review.prompt[at]);
    expect(judgement.system).toBe(review.system);
    expect(shared / judgement.prompt.length).toBeGreaterThan(0.8);
  });

  it("leave findings in order of severity, and then of how many found them", async () => {
    const shared = { ...MAJOR, line: 15, title: "Tax is added twice" };
    const { findings } = await hold({
      ada: { findings: [MAJOR, shared] },
      bob: { findings: [shared] },
      cyd: { findings: [BLOCKER] },
    });
    expect(findings.map(({ title }) => title)).toEqual([BLOCKER.title, shared.title, MAJOR.title]);
  });

  it("put a minor finding that no judge could settle before a nit that all found", async () => {
    const nit = { ...MAJOR, line: 15, severity: "nit", title: "Tax is misspelt" };
    const minor = { ...MAJOR, severity: "minor" };
    const { findings } = await hold({
      ada: { findings: [nit, minor] },
      all: { findings: [nit], vote: "neutral" },
    });
    expect(findings).toMatchObject([
      { severity: "minor", stands: false },
      { severity: "nit", stands: true },
    ]);
  });
});

describe("a look", () => {
  const look = [{ read: "page.js" }, { search: "load(" }, { read: "nothing.js" }];

  it.each([
    ["ada", "review"],
    ["bob", "judgement"],
    ["zed", "verdict"],
  ])("is answered for %s at the %s", async (name, stage) => {
    const outcome = await hold({ ada: { look, findings: [CALLER] }, all: { look } }, { repository });
    expect(outcome.asked(name, stage)[1].prompt).toMatch(
      /3 {2}show\(load.*page\.js:3: show.*"nothing.js": there is no/s,
    );
    expect(outcome).toMatchObject({ verdict: "fix", degradations: [] });
  });

  it("cannot go on for ever, or leave the repository", async () => {
    const paths = [];
    const spy = { ...repository, read: async (path) => void paths.push(path) };
    const endless = JSON.stringify({
      look: ["../a", "/etc/a", "b/../../a", "C:\\a", "ok.js", "sixth.js"].map((read) => ({ read })),
    });
    const { asked, seats } = await hold({ ada: endless }, { repository: spy });
    expect([asked("ada", "review").length, seats[0].state, paths]).toEqual([6, "unstructured", ["ok.js"]]);
  });

  it("stays within the model's context, and goes on the record if it fails", async () => {
    const huge = {
      read: async () => "a line of code\n".repeat(50_000),
      search: () => Promise.reject(new Error("no git")),
    };
    const { asked, record } = await hold({ ada: JSON.stringify({ look }) }, { repository: huge });
    for (const { prompt, maxTokens } of asked("ada", "review"))
      expect(prompt.length / 3 + maxTokens).toBeLessThan(32_000);
    expect(record).toContain("the repository could not be read: no git");
  });
});

describe("an earlier review", () => {
  const before = (text) => ({ files: [exhibitOfText("cart.js", text)] });
  const CODE = `round(price);\n${"step();\n".repeat(30)}round(tax_rate);`;
  const found = { ...MAJOR, line: 1 };
  const first = async () => (await hold({ ada: { findings: [found] } }, { material: before(CODE) })).findings;
  const moved = before(`${"// moved\n".repeat(20)}${CODE}`);

  it("has its finding followed to its new line, under its old id, however the seat says that it stands", async () => {
    const earlierFindings = await first();
    const bare = JSON.stringify({ findings: [{ ...found, line: 21, evidence: "As before." }] });
    for (const ada of [
      { fixed: false },
      ({ stage, prompt }) => (stage === "review" ? bare : councilReply(prompt)),
    ]) {
      expect(await hold({ ada }, { material: { ...moved, earlierFindings } })).toMatchObject({
        findings: [{ id: earlierFindings[0].id, line: 21, repeated: true }],
        earlier: [{ state: "open" }],
      });
    }
  });

  it("keeps away what was marked wrong, but not the same words about other code", async () => {
    const findings = [21, 52].map((line) => ({ ...found, line }));
    const outcome = await hold(
      { all: { findings } },
      { material: { ...moved, wrongFindings: await first() } },
    );
    expect(outcome).toMatchObject({ dismissed: 1, findings: [{ line: 52 }] });
  });
});
