import { type ChainStep, type NewRun, newRun, type Work } from "@nightloom/runs";

/** What sets a made-up run apart. With no `issue` it is a task. */
export type RunSketch = Partial<Omit<NewRun, "work">> & {
  issue?: number;
  title?: string;
  body?: string;
  chain?: NewRun["task"]["chain"];
  work?: Partial<Work>;
};

const STEPS: ChainStep[] = [
  { kind: "build", role: "builder", brief: "", gate: "change" },
  { kind: "test" },
  { kind: "review", role: "reviewer" },
];

/** A run for a test: new and settled, but for what the sketch says. */
export function sketchRun(sketch: RunSketch = {}): NewRun {
  const { issue, title = "Task", body = "", chain, work, ...fields } = sketch;
  const signals = { chainWeight: 0, words: 40, promptWeight: 0, sum: 0, reasons: [] };
  const run = newRun({
    id: `shop-${issue ?? "do"}-a1b2c3`,
    repo: "shop",
    subject: issue === undefined ? { kind: "task" } : { kind: "issue", number: issue },
    settings: {},
    branch: `nightloom/${issue ?? "do"}-change`,
    task: {
      title,
      body,
      comments: [],
      declarations: { problems: [] },
      estimate: 1,
      chain: chain ?? { name: "build-test-review", steps: STEPS },
      risk: { risk: "standard", signals },
    },
  });
  return { ...run, settled: true, ...fields, work: { ...run.work, ...work } };
}
