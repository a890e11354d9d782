import type { AgentStep, ChainStep } from "@nightloom/store";

/** Steps in order. A chain of the user's own also says what it adds to a task's risk. */
export type Chain = { name: string; steps: ChainStep[]; weight?: number };

/** Every chain, by its name in lower case. */
export type Chains = ReadonlyMap<string, Chain>;

const READ_ONLY = "Change no file: whatever you edit is thrown away, and only your last message is kept.";

export const BUILD: AgentStep = {
  kind: "build",
  role: "builder",
  gate: "change",
  brief:
    "Make the change that the task asks for, and nothing more. Follow the style of the code around it, and add " +
    "tests for what you change. Never delete, skip or weaken a test to make it pass. End with a short account " +
    "of what you changed and why: it opens the pull request.",
};

export const STEPS: Record<ChainStep["kind"], ChainStep> = {
  scout: {
    kind: "scout",
    role: "scout",
    gate: "text",
    brief: `Find what in this repository bears on the task: files, functions, tests and traps. Report it briefly, with paths and lines. ${READ_ONLY}`,
  },
  plan: {
    kind: "plan",
    role: "planner",
    gate: "text",
    brief: `Read the code, then write a short plan that another engineer can follow: the files to change, the change in each, the tests to add, and the risks. ${READ_ONLY}`,
  },
  refine: {
    kind: "refine",
    role: "planner",
    gate: "issues",
    brief:
      `Split the task into at most 20 issues, each small enough for one pull request, on different files where that is possible. ${READ_ONLY} ` +
      'End with one JSON object such as {"issues": [{"title": "…", "body": "…", "lane": ["src/a.ts", "test/"], "dependsOn": []}]}. ' +
      '"lane" lists the files, folders or globs that an issue will write, and "dependsOn" the earlier issues of your list that must merge first, counted from 1.',
  },
  build: BUILD,
  document: {
    kind: "document",
    role: "documenter",
    gate: "change",
    brief:
      "Bring the documentation and comments up to date with the task, and with the change that is already in the " +
      "working copy if there is one. Change no behaviour. End with a short account of what you changed.",
  },
  prompt: {
    kind: "prompt",
    role: "builder",
    gate: "anything",
    brief:
      "Do what the task says. If it asks only for an answer, change no file and give the answer as your last message.",
  },
  test: { kind: "test" },
  quality: { kind: "quality" },
  review: { kind: "review", role: "reviewer" },
};

/** A review alone would have nothing to read; `council review` does that job. */
export const BUILT_IN_CHAINS: Record<string, ChainStep["kind"][]> = {
  scout: ["scout"],
  plan: ["plan"],
  refine: ["refine"],
  build: ["build"],
  test: ["test"],
  quality: ["quality"],
  document: ["document"],
  prompt: ["prompt"],
  "plan-build": ["plan", "build"],
  "build-test": ["build", "test"],
  "build-review": ["build", "review"],
  "build-test-review": ["build", "test", "review"],
  "plan-build-test": ["plan", "build", "test"],
  "plan-build-test-quality": ["plan", "build", "test", "quality"],
  "simple-sdlc": ["plan", "build", "test", "review", "document"],
};
