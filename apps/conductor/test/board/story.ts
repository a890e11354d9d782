// A made-up night with one of everything that the board shows.
import { runPaths } from "@nightloom/dispatch";
import type { ReviewRecord, Run } from "@nightloom/runs";
import { writeFiles } from "@nightloom/testkit";
import { MINUTE, type Stage } from "./stage.ts";

const [LARGE, SMALL, THIRD, FOURTH] = ["acme/large", "acme/small", "orbit/coder-2", "kite/reasoner"];
const MERGED = { kind: "done", cause: "merged" } as const;
const DAY = 24 * 60;

const pullRequest = (number: number, state: "open" | "merged") => ({
  pullRequest: { number, state, url: `https://forge.example/shop/pull/${number}`, pushedAt: 0 },
});

export async function playStory(stage: Stage): Promise<void> {
  await earlierNights(stage);
  await readyRun(stage);
  await troubledRuns(stage);
  await workingRun(stage);
  await holdsAndModels(stage);
}

async function earlierNights(stage: Stage): Promise<void> {
  const merged: [daysAgo: number, title: string, cost: number][] = [
    [6, "Validate postcodes", 3.12],
    [6, "Page the order history", 4.31],
    [5, "Retry the payment webhook", 4.18],
    [5, "Index orders by customer", 3.94],
    [5, "Add a gift message", 2.77],
    [4, "Hide sold-out sizes", 3.86],
    [3, "Store prices as cents", 4.62],
    [3, "Split the checkout form", 4.45],
    [3, "Resize product photos", 3.83],
    [3, "Translate order emails", 3.09],
    [2, "Show stock on each product", 3.41],
    [2, "Sort reviews by date", 2.93],
    [2, "Cache the category menu", 2.68],
    [1.1, "Trim coupon codes", 2.57],
    [1.1, "Fix the wishlist count", 2.14],
  ];
  for (const [at, [daysAgo, title, cost]] of merged.entries()) {
    stage.rewind(daysAgo * DAY - at);
    const run = await stage.addRun({
      issue: 24 + at,
      title,
      status: MERGED,
      ...pullRequest(124 + at, "merged"),
    });
    await stage.call(run, at % 2 ? THIRD : LARGE, cost);
  }
}

const CART = (total: string) => `import { priceOf } from "./prices.ts";

export function total(items: Item[], discount = 0): number {
  const sum = items.reduce((cents, item) => cents + priceOf(item), 0);
${total}
}
`;

async function readyRun(stage: Stage): Promise<void> {
  stage.rewind(310);
  const change = stage.change(
    { "src/cart.ts": CART("  return sum - sum * discount;") },
    {
      "src/cart.ts": CART(
        "  const rebate = Math.round(sum * Math.min(discount, 1));\n  return sum - rebate;",
      ),
      "test/cart.test.ts": `test("rounds a discount to whole cents", () => {\n  expect(total([pen], 0.15)).toBe(169);\n});\n`,
    },
  );
  const run = await stage.addRun({
    ...{ issue: 41, title: "Round discounts to whole cents", work: change, ...pullRequest(142, "open") },
    body: "A 15% discount on $1.99 charges 169.15 cents, and the payment is refused.",
    notes: { build: "The rebate is now rounded once, on the whole cart, and never exceeds the sum." },
  });
  const trace = stage.tracer.startRun({
    id: run.id,
    name: run.task.title,
    attributes: { machine: run.host?.machine },
  });
  stage.endStep(trace.span("prepare"), 6);
  for (const attempt of [1, 2]) {
    const build = trace.span("build", { attempt });
    build.tiering({
      role: "builder",
      tier: attempt === 1 ? "@fast" : "@deep",
      reason: "standard risk",
      signals: {},
    });
    for (const [at, line] of ["read src/cart.ts", "edit src/cart.ts", "bash npm test"].entries()) {
      const failovers = attempt === 2 && at === 1 ? [{ slot: FOURTH, cause: "rate-limit" }] : [];
      await stage.call(run, attempt === 1 ? SMALL : LARGE, attempt * attempt * 0.11, build, { failovers });
      build.log(line);
    }
    stage.endStep(build, 40);
    stage.endStep(trace.span("test", { attempt }), 31);
    const review = trace.span("review", { attempt });
    for (const seat of [THIRD, FOURTH, SMALL]) await stage.call(run, seat, 0.06, review);
    if (attempt === 1) review.end("failed", { outcome: "rejected" });
    stage.endStep(review, 9);
  }
  stage.endStep(trace.span("deliver"), 4);
  trace.end();
  const passed = {
    step: "test",
    command: "npm test",
    head: change.head,
    passed: true,
    durationMs: 31_000,
  } as const;
  const reviews = [await saveReview(stage, run, "fix"), await saveReview(stage, run, "ship")];
  const proof: Run["work"]["proof"] = {
    result: "proven",
    commit: passed.head,
    evidence: { how: "assertion", tests: { count: 1, first: ["rounds each line"] } },
    altered: { count: 0, first: [] },
  };
  await stage.store.runs.save(run, { ...run, work: { ...run.work, checks: [passed], proof, reviews } });
}

async function saveReview(stage: Stage, run: Run, verdict: "fix" | "ship"): Promise<ReviewRecord> {
  const isShip = verdict === "ship";
  const summary = isShip
    ? "The earlier finding is fixed, and the test covers it."
    : "One finding must be fixed.";
  const claim = {
    id: "3fa9c01e",
    file: "src/cart.ts",
    line: 5,
    severity: "major",
    title: "A discount above 100% gives a negative total",
    evidence: "Stacked coupons can add up to more than 1, and nothing bounds the rebate.",
  } as const;
  const votes = [
    { model: FOURTH, vote: "agree", reason: "Two 60% coupons reach this line with 1.2." },
    { model: SMALL, vote: "neutral", reason: "The caller may bound it; that code is not shown." },
  ];
  const found = { ...claim, status: "confirmed", stands: true, authors: ["seat-0"], votes };
  const tied = {
    ...found,
    id: "77b2d410",
    severity: "minor",
    title: "Half a cent is rounded in the customer's favour",
    evidence: "Math.round takes 0.5 up, which makes the rebate larger.",
    status: "contested",
    stands: false,
    votes: [
      { model: FOURTH, vote: "agree", reason: "It does round up." },
      { model: SMALL, vote: "dispute", reason: "The issue asks for no other rule." },
    ],
  };
  const all = isShip ? [tied] : [found];
  await stage.store.ledger.record(verdict, { seats: [], stints: [], findings: all as never });
  // In the form that an earlier release saved.
  const report = JSON.stringify({
    setAside: [],
    decidedBy: { kind: "chair", model: LARGE },
    degradations: [],
    findings: all,
    seats: [THIRD, FOURTH, SMALL].map((model, at) => ({
      ...{ id: `seat-${at}`, model, family: model.split("/")[0], state: "clean", cost: 0.06 },
      summary:
        isShip || at > 0
          ? "The change does what the issue asks."
          : "The rounding is right, the bound is not.",
    })),
  });
  const folder = `reviews/${verdict}`;
  const file = `${folder}/report.json`;
  if (stage.store.dialect === "sqlite") writeFiles(runPaths(stage.stateDir, run).folder, { [file]: report });
  else await stage.store.shelf.put(run.id, file, Buffer.from(report));
  const findings = isShip ? [] : [claim];
  return {
    head: run.work.head ?? "",
    verdict,
    summary,
    findings,
    feedback: "",
    markdown: "",
    folder,
    cost: 0.18,
  };
}

async function troubledRuns(stage: Stage): Promise<void> {
  stage.rewind(190);
  const output = "FAIL test/export.test.ts\n  expected 1,204 rows, got 1,000";
  const failed = await stage.addRun({
    issue: 44,
    title: "Export orders as CSV",
    status: { kind: "failed", cause: "attempts", reason: 'The check "npm test" failed. No attempt is left.' },
    work: {
      head: "9f2c41d7",
      checks: [
        { step: "test", command: "npm test", head: "9f2c41d7", passed: false, output, durationMs: 34_000 },
      ],
    },
  });
  await stage.call(failed, SMALL, 0.71);
  await stage.call(failed, LARGE, 3.38);

  stage.rewind(75);
  const blocked = await stage.addRun({
    issue: 43,
    title: "Charge tax on shipping",
    status: {
      kind: "blocked",
      cause: "question",
      reason:
        "Should free shipping be taxed at its list price or at zero? The tests and the README disagree.",
    },
  });
  await stage.call(blocked, LARGE, 0.84);
}

async function workingRun(stage: Stage): Promise<void> {
  stage.rewind(12);
  const run = await stage.addRun({
    issue: 47,
    title: "Keep the cart after signing in",
    status: { kind: "running", conductor: "a" },
    agenda: { todo: [{ kind: "build", role: "builder", brief: "", gate: "change", at: 0 }] },
  });
  const trace = stage.tracer.startRun({
    id: run.id,
    name: run.task.title,
    attributes: { machine: run.host?.machine },
  });
  stage.endStep(trace.span("prepare"), 5);
  const build = trace.span("build");
  await stage.call(run, LARGE, 1.27, build);
  build.log("edit src/session/merge-carts.ts");
}

async function holdsAndModels({ store, folder, rewind, clock }: Stage): Promise<void> {
  rewind(0);
  const now = clock();
  const hold = {
    ...{ repo: "shop", issue: 48, title: "Expire idle sessions", reason: "lane", since: now - 12 * MINUTE },
    detail: "Its lane overlaps that of #47 at src/session/.",
    holder: { kind: "run", repo: "shop", issue: 47 },
  } as const;
  await store.controls.update("lastPass", () => ({ at: now, holds: [hold], problems: [] }));

  writeFiles(folder, { "pool.txt": [LARGE, SMALL, THIRD, FOURTH].map((model) => `${model} 2\n`).join("") });
  const cooldown = { kind: "rate-limit", strikes: 2, since: now, until: now + 18 * MINUTE } as const;
  await store.health.change([{ key: `slot:${FOURTH}`, apply: () => ({ cooldown }) }]);
}
