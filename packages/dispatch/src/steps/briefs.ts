// What each agent step is asked to do, unless a chain gives it other words.
import type { AgentStep } from "@nightloom/runs";

type Defaults = Omit<AgentStep, "kind">;

const READ_ONLY = "Change no file: whatever you edit is thrown away, and only your last message is kept.";

export const SCOUT: Defaults = {
  role: "scout",
  gate: "text",
  brief: `Find what in this repository bears on the task: files, functions, tests and traps. Report it briefly, with paths and lines. ${READ_ONLY}`,
};

export const PLAN: Defaults = {
  role: "planner",
  gate: "text",
  brief: `Read the code, then write a short plan that another engineer can follow: the files to change, the change in each, the tests to add, and the risks. ${READ_ONLY}`,
};

export const REFINE: Defaults = {
  role: "planner",
  gate: "issues",
  brief:
    `Split the task into at most 20 issues, each small enough for one pull request, on different files where that is possible. ${READ_ONLY} ` +
    'End with one JSON object such as {"issues": [{"title": "…", "body": "…", "lane": ["src/a.ts", "test/"], "dependsOn": []}]}. ' +
    '"lane" lists the files, folders or globs that an issue will write, and "dependsOn" the earlier issues of your list that must merge first, counted from 1.',
};

export const DOCUMENT: Defaults = {
  role: "documenter",
  gate: "change",
  brief:
    "Bring the documentation and comments up to date with the task, and with the change that is already in the " +
    "working copy if there is one. Change no behaviour. End with a short account of what you changed.",
};

export const PROMPT: Defaults = {
  role: "builder",
  gate: "anything",
  brief:
    "Do what the task says. If it asks only for an answer, change no file and give the answer as your last message.",
};
