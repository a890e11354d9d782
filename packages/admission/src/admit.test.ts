import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { admit } from "./admit.ts";
import { lanesOverlap } from "./lanes.ts";
import { outlook } from "./outlook.ts";
import type { Pass, QueuedIssue } from "./pass.ts";
import { readDeclarations } from "./read-declarations.ts";

const repo = "shop";
const HOUR = 3_600_000;

const issue = (number: number, body = "", more: Partial<QueuedIssue> = {}): QueuedIssue => ({
  repo,
  issue: number,
  declarations: readDeclarations({ body, comments: [] }),
  ...more,
});
const onLane = (number: number, lane: string, more?: Partial<QueuedIssue>) =>
  issue(number, `File lane: ${lane}`, more);
const after = (number: number, ...others: number[]) =>
  issue(number, "", { dependencies: others.map((other) => ({ issue: other, state: "open" })) });

const pass = (queued: QueuedIssue[], more: Partial<Pass> = {}): Pass => ({
  queued,
  limits: { workers: 10 },
  ...more,
});

/** Each issue's fate, by its number. */
function fates(queued: QueuedIssue[], more?: Partial<Pass>) {
  const { admitted, held } = admit(pass(queued, more));
  return Object.fromEntries([
    ...admitted.map((a) => [a.issue, "starts"]),
    ...held.map((h) => [h.issue, h.reason]),
  ]);
}

describe("holds", () => {
  const limits = { workers: 10, attempts: 2, continuations: 2 };
  const other = { repo, issue: 9 };
  it.each<[string, Partial<QueuedIssue>, Partial<Pass>, string]>([
    ["paused", {}, { paused: true }, "All work is paused"],
    ["paused", {}, { repos: [{ name: repo, paused: true }] }, "Work on shop is paused"],
    ["broken-issue", { broken: "1-a.md:2: no title" }, {}, "1-a.md:2"],
    ["unroutable", { unroutable: "No repository is called x." }, {}, "called x"],
    ["untrusted-edit", { editedByStranger: true }, {}, "put it back"],
    ["bad-declaration", onLane(1, "../x"), {}, "outside the repository"],
    ["already-running", {}, { runs: [{ repo, issue: 1 }] }, "running now"],
    ["blocked", { question: "Which?" }, { runs: [{ repo, issue: 1, parked: true }] }, "Which?"],
    ["open-pull-request", {}, { pullRequests: [{ repo, issue: 1, name: "nightloom/1-a" }] }, "nightloom/1-a"],
    ["dependency", after(1, 7, 8), {}, "#7 and #8, which are still open"],
    ["dependency", issue(1, "Depends on: #7"), {}, "could not be read"],
    ["dependency", { dependencies: [{ issue: 7, state: "missing" }] }, {}, "does not exist"],
    ["attempts", { used: { attempts: 2 } }, { limits }, "2 of 2"],
    ["continuations", { used: { attempts: 1, continuations: 2 } }, { limits }, "limits.continuations"],
    ["sibling", issue(1, "Parent: #5"), { runs: [{ ...other, parent: 5 }] }, "#9, another part of #5"],
    ["lane", onLane(1, "src/"), { runs: [{ ...other, touched: ["src/a.ts"] }] }, "`src/a.ts`, changed by #9"],
    ["workers", {}, { runs: [other], limits: { workers: 1 } }, "No worker is free"],
    ["repo-cap", {}, { runs: [other], repos: [{ name: repo, workers: 1 }] }, "shop already has"],
    [
      "pull-request-limit",
      {},
      { pullRequests: [other], limits: { workers: 1, openPullRequests: 1 } },
      "Merge",
    ],
    ["disk", {}, { disk: { free: 5e8, needed: 2e9 } }, "0.5 GB"],
    [
      "budget",
      { estimate: 2 },
      { budgetLeft: 1.5 },
      "about $2.00, and the budget has $1.50 left. Wait, or raise budgetLeft.",
    ],
    ["plan-limit", { planLimit: { until: HOUR } }, {}, "1970-01-01 01:00 UTC"],
    ["no-model", { noModel: { reason: "All cooling.", until: HOUR + 1 } }, {}, "01:01 UTC"],
    ["no-model", {}, { allowance: { runs: 0, until: HOUR } }, "01:00 UTC"],
  ])("%s says why (%#)", (reason, own, more, detail) => {
    expect(admit(pass([issue(1, "", own)], more))).toMatchObject({
      admitted: [],
      held: [{ repo, issue: 1, reason, detail: expect.stringContaining(detail) }],
    });
  });

  it("starts an issue whose dependencies are closed and whose attempts are not used up", () => {
    const own = {
      dependencies: [{ issue: 7, state: "closed" as const }],
      used: { attempts: 1, continuations: 0 },
    };
    expect(fates([issue(1, "Depends on: #7", own)], { limits: { ...limits, continuations: 0 } })).toEqual({
      1: "starts",
    });
  });

  it("names a cycle to its members only", () => {
    const { held } = admit(
      pass([after(1, 2), after(2, 3), after(3, 4), after(4, 2), after(5, 5), after(6, 1, 4)]),
    );
    const cycle = expect.stringContaining("cycle: #2, #3 and #4 wait for each other");
    const plain = expect.stringContaining("still open");
    expect(held.map(({ detail }) => detail)).toEqual([
      plain,
      cycle,
      cycle,
      cycle,
      expect.stringContaining("itself"),
      plain,
    ]);
  });

  it("names a very long cycle briefly", () => {
    const ring = Array.from({ length: 20_000 }, (_, at) => after(at + 1, ((at + 1) % 20_000) + 1));
    expect(admit(pass(ring)).held[0]?.detail).toContain("#8 and 19992 more");
  });

  it("follows dependencies and parents across repositories that share a tracker, and no further", () => {
    const shared = { repo: "api", tracker: repo };
    expect(admit(pass([after(1, 2), { ...after(2, 1), ...shared }])).held[0]?.detail).toContain("cycle");
    const parts = [
      issue(1, "Parent: #9"),
      issue(2, "Parent: #9", shared),
      issue(3, "Parent: #9", { repo: "site" }),
    ];
    expect(fates(parts)).toEqual({ 1: "starts", 2: "sibling", 3: "starts" });
  });

  it("runs siblings side by side only when both have lanes", () => {
    const parts = [
      onLane(1, "a/", { parent: 9 }),
      onLane(2, "b/", { parent: 9 }),
      issue(3, "", { parent: 9 }),
    ];
    expect(fates(parts)).toEqual({ 1: "starts", 2: "starts", 3: "sibling" });
  });
});

describe("order", () => {
  it("is runs that go on, then priority, then the lowest number", () => {
    const labelled = (number: number, label: string) => issue(number, "", { labels: [label] });
    const queued = [
      labelled(1, "priority:low"),
      issue(10),
      issue(2),
      labelled(11, "Priority: High"),
      issue(12, "", { resumes: true }),
    ];
    expect(admit(pass(queued)).admitted.map((each) => each.issue)).toEqual([12, 11, 2, 10, 1]);
  });
});

describe("occupancy", () => {
  it("is what runs and pull requests declared or touched, and what this pass admitted", () => {
    const queued = ["a/x.ts", "b/", "c/*.ts", "d/", "e/", "e/x.ts"].map((lane, at) => onLane(at + 1, lane));
    const runs = [{ repo, issue: 20, lane: ["a"], touched: ["b/x.ts"] }];
    const pullRequests = [{ repo, issue: 21, lane: ["c"], touched: ["d/x.ts"] }];
    expect(admit(pass(queued, { runs, pullRequests })).held.map((each) => [each.issue, each.holder])).toEqual(
      [
        [1, { kind: "run", repo, issue: 20 }],
        [2, { kind: "run", repo, issue: 20 }],
        [3, { kind: "pull-request", repo, issue: 21 }],
        [4, { kind: "pull-request", repo, issue: 21 }],
        [6, { kind: "admitted", repo, issue: 5 }],
      ],
    );
  });

  it("stops neither an issue with no lane, nor a read-only one, nor another repository's", () => {
    const queued = [issue(1), onLane(2, "a/", { readOnly: true }), onLane(3, "a/", { repo: "api" })];
    expect(fates(queued, { runs: [{ repo, issue: 9, lane: ["**"] }] })).toEqual({
      1: "starts",
      2: "starts",
      3: "starts",
    });
  });

  it("leaves out shared files, but not the folders around them", () => {
    const runs = [
      { repo, issue: 9, lane: ["web/", "CHANGELOG.md"], touched: ["api/yarn.lock", "CHANGELOG"] },
    ];
    const queued = [
      onLane(1, "api/, CHANGELOG.md"),
      onLane(2, "web/pnpm-lock.yaml"),
      onLane(3, "**/*.lock"),
      onLane(4, "web/"),
    ];
    expect(fates(queued, { runs })).toEqual({ 1: "starts", 2: "starts", 3: "starts", 4: "lane" });
  });

  it("takes the repository's own shared files in place of the default", () => {
    const repos = [{ name: repo, sharedFiles: ["generated/"] }];
    const runs = [{ repo, issue: 9, lane: ["generated/", "yarn.lock"] }];
    expect(fates([onLane(1, "generated/a.ts"), onLane(2, "yarn.lock")], { repos, runs })).toEqual({
      1: "starts",
      2: "lane",
    });
  });

  it("leaves out a draft that was given up", () => {
    const pullRequests = [{ repo, issue: 1, lane: ["a/"], givenUp: true }];
    expect(fates([onLane(1, "a/")], { pullRequests, limits: { workers: 1, openPullRequests: 1 } })).toEqual({
      1: "starts",
    });
  });

  it("keeps a parked run's lane, and frees its worker", () => {
    const more = { runs: [{ repo, issue: 9, lane: ["a/"], parked: true }], limits: { workers: 1 } };
    expect(fates([onLane(1, "a/"), onLane(2, "b/")], more)).toEqual({ 1: "lane", 2: "starts" });
  });

  it("holds a run that goes on neither by itself nor by the pull request limit", () => {
    const own = { repo, issue: 1, lane: ["a/"], parent: 5 };
    const more = {
      runs: [{ ...own, parked: true }],
      pullRequests: [own],
      limits: { workers: 2, openPullRequests: 1 },
    };
    const queued = [
      onLane(1, "a/", { resumes: true, parent: 5 }),
      issue(2),
      issue(3, "", { readOnly: true }),
    ];
    expect(fates(queued, more)).toEqual({ 1: "starts", 2: "pull-request-limit", 3: "starts" });
  });
});

describe("a waiting issue", () => {
  const runs = [{ repo, issue: 9, lane: ["src/a.ts"] }];

  it("keeps the free parts of its lane from newer issues, and the wait spreads no further", () => {
    const queued = [onLane(1, "src/"), onLane(2, "src/b.ts, docs/"), onLane(3, "docs/")];
    expect(fates(queued, { runs })).toEqual({ 1: "lane", 2: "lane", 3: "starts" });
  });

  it("keeps nothing from the issue that it depends on", () => {
    const queued = [issue(1, "File lane: src/\nDepends on: #2"), onLane(2, "src/b.ts")];
    expect(fates(queued, { runs })).toEqual({ 1: "dependency", 2: "starts" });
  });

  it("gives way to a higher priority, but only for a day", () => {
    const queued = [
      onLane(1, "src/", { laneHeldSince: 0 }),
      onLane(2, "src/b.ts", { labels: ["priority:high"] }),
    ];
    expect(fates(queued, { runs, now: HOUR })[2]).toBe("starts");
    expect(fates(queued, { runs, now: 24 * HOUR })[2]).toBe("lane");
  });
});

describe("money and models", () => {
  it("starts only free work once the budget is spent", () => {
    const { admitted, held } = admit(pass([issue(1), issue(2, "", { estimate: 0 })], { budgetLeft: 0 }));
    expect([admitted, held]).toMatchObject([[{ issue: 2 }], [{ issue: 1, reason: "budget" }]]);
  });

  const limits = { workers: 10, runSpend: 5 };

  it("needs the lesser of the estimate and runSpend, after what other runs will spend", () => {
    const queued = [
      issue(1, "", { estimate: 50 }),
      issue(2),
      issue(3, "", { estimate: 0.1 }),
      issue(4, "", { estimate: 0.2 }),
    ];
    const more = { limits, budgetLeft: 6.3, runs: [{ repo, issue: 9, stillToSpend: 1 }] };
    expect(fates(queued, more)).toEqual({ 1: "starts", 2: "budget", 3: "starts", 4: "starts" });
  });

  it("shares the pool's allowance among the issues of a pass", () => {
    expect(fates([issue(1), issue(2)], { allowance: { runs: 1 } })).toEqual({ 1: "starts", 2: "no-model" });
  });
});

it("admits or holds every issue once, within the workers, and never two on one file", async () => {
  const lane = fc.subarray(["a/", "a/x.ts", "b/*.ts", "b/y.ts", "c/", "**/*.md"], { maxLength: 2 });
  await fc.assert(
    fc.property(fc.array(lane), fc.array(lane, { maxLength: 2 }), fc.nat(5), (lanes, taken, workers) => {
      const runs = taken.map((files, at) => ({ repo, issue: 100 + at, lane: files }));
      const queued = lanes.map((files, at) => onLane(at + 1, files.join(", ")));
      const { admitted, held } = admit(pass(queued, { runs, limits: { workers } }));
      expect([...admitted, ...held].map((each) => each.issue).sort((a, b) => a - b)).toEqual(
        queued.map((each) => each.issue),
      );
      expect(admitted.length).toBeLessThanOrEqual(Math.max(0, workers - runs.length));
      const occupied = taken.flat();
      for (const files of admitted.map((each) => each.declarations?.lane?.files ?? [])) {
        expect(lanesOverlap(files, occupied)).toBe(false);
        occupied.push(...files);
      }
    }),
  );
});

describe("the outlook", () => {
  const night = { minutes: 480, runMinutes: 60 };
  const many = Array.from({ length: 20 }, (_, at) => issue(at + 1, "", { estimate: 1 }));

  it.each<[string, number, Partial<Pass>]>([
    ["time", 16, { limits: { workers: 2 } }],
    ["budget", 5, { budgetLeft: 5.5 }],
    ["merge", 3, { limits: { workers: 2, openPullRequests: 3 } }],
    ["models", 0, { allowance: { runs: 0 } }],
    ["time", 6, { limits: { workers: 1 }, now: 0, allowance: { runs: 0, until: 2 * HOUR } }],
  ])("is limited by %s to %i issues", (limit, fits, more) => {
    const { limitedBy, ...rest } = outlook(pass(many, more), night);
    expect(rest).toMatchObject({ fits, cost: fits });
    expect(limitedBy.map((each) => [each.limit, each.issues.length])).toEqual([[limit, 20 - fits]]);
  });

  const queued = [
    onLane(1, "a/", { estimate: 2 }),
    onLane(2, "a/x.ts"),
    after(3, 2),
    after(4, 4),
    onLane(5, "../x"),
  ];

  it("says which issues wait for a merge, also through another issue", () => {
    expect(outlook(pass(queued), night).summary).toEqual([
      "In 8 h, about 1 of 5 queued will run, for about $2.00.",
      "Waiting for a person to merge: #2 and #3.",
      "Held until a person acts: #4 and #5.",
    ]);
  });

  it("moves on through the night where pull requests merge by themselves", () => {
    expect(outlook(pass(queued), { ...night, autoMerge: [repo] })).toMatchObject({
      starts: [{ issue: 1 }, { issue: 2 }, { issue: 3 }],
      waitsForMerge: [],
    });
  });

  it("counts a running issue's worker and pull request, but not the issue", () => {
    const more = { runs: [{ repo, issue: 1, lane: ["a/"] }] };
    expect(outlook(pass(queued.slice(0, 2), more), night)).toMatchObject({
      fits: 0,
      waitsForMerge: [{ repo, issue: 2 }],
    });
  });
});

it("refuses to play a night that never ends", () => {
  expect(() => outlook(pass([]), { minutes: Number.POSITIVE_INFINITY, runMinutes: 20 })).toThrow(/at most/);
});
