// Replies are shaped as GitHub's docs and public reports describe them.
import { expect, it } from "vitest";
import { Api } from "../hosted/api.ts";
import { githubCi } from "./github-ci.ts";

const NOW = 1e12;
const NO_MINUTES =
  "The job was not started because recent account payments have failed or your spending limit needs to be increased.";
const DENIED = Symbol("denied");

/** `run` and each job are "STATUS", or a conclusion. */
function read(run, jobs, more = {}) {
  const outcome = (word) =>
    /^(waiting|queued|in_progress)$/.test(word)
      ? { status: word }
      : { status: "completed", conclusion: word };
  const listed = jobs.map((job, id) => {
    const [word, extra] = [job].flat();
    return {
      id,
      name: `job ${id}`,
      app: { slug: "github-actions" },
      check_suite: { id: 1 },
      output: {},
      ...outcome(word),
      ...extra,
    };
  });
  const replies = {
    "/actions/runs": {
      workflow_runs: run ? [{ id: 1, name: "ci", check_suite_id: 1, ...outcome(run) }] : [],
    },
    "/check-runs": { check_runs: listed },
    "/jobs": { jobs: listed },
    "/statuses": [],
    "/annotations": [],
    "/logs": "expected 3",
    ...more,
  };
  const transport = async ({ url }) => {
    const [, data] = Object.entries(replies).find(([ending]) => new URL(url).pathname.endsWith(ending));
    return { status: data === DENIED ? 403 : 200, headers: {}, data };
  };
  const pageSize = { parameter: "per_page", value: async () => 100 };
  const api = new Api({ transport, root: "http://127.0.0.1", repository: "", pageSize, now: () => NOW });
  return githubCi(api).checks("abc");
}

const note = (path, message) => ({
  "/annotations": [{ path, start_line: 7, annotation_level: "failure", message }],
});
const failed = (job) => ({ kind: "failed", jobs: [job] });
const longAgo = { completed_at: new Date(NOW - 3600_000).toISOString() };
const blind = { "/check-runs": DENIED };

it.each([
  [
    "a failure beside a job that waits for approval",
    "waiting",
    ["failure", "waiting"],
    {},
    failed({ log: "expected 3" }),
  ],
  [
    "a job that waits for approval",
    "waiting",
    ["success", "waiting"],
    {},
    { kind: "pending", waiting: ["job 1", "ci"] },
  ],
  [
    "a failure beside a job that runs",
    "in_progress",
    ["failure", "in_progress"],
    {},
    { kind: "pending", failed: ["job 0"] },
  ],
  [
    "an old failure beside a job that no runner takes",
    "queued",
    [["failure", longAgo], "queued"],
    {},
    failed({ name: "job 0" }),
  ],
  [
    "a matrix that one failure cancelled",
    "failure",
    [...Array(7).fill("cancelled"), "failure"],
    {},
    failed({ name: "job 7", unmendable: undefined }),
  ],
  [
    "a job that a person cancelled",
    "cancelled",
    ["cancelled"],
    {},
    failed({ unmendable: "It was cancelled." }),
  ],
  [
    "a job that hung",
    "cancelled",
    ["cancelled"],
    note(".github", "The job has exceeded the maximum execution time of 6h"),
    failed({ unmendable: undefined }),
  ],
  [
    "a job that no runner took in a day",
    "cancelled",
    ["cancelled"],
    note(".github", "The job has exceeded the maximum execution time while awaiting a runner for 24h0m0s"),
    failed({ unmendable: expect.stringContaining("awaiting a runner") }),
  ],
  ["a workflow that a policy forbids", "startup_failure", [], {}, failed({ unmendable: expect.any(String) })],
  [
    "a failure beside a job that is queued for approval",
    "waiting",
    ["failure", "queued"],
    {},
    failed({ name: "job 0" }),
  ],
  ["a job that may fail", "success", ["success", "failure"], {}, { kind: "passed" }],
  [
    "an account with no minutes",
    "failure",
    ["failure"],
    note(".github", NO_MINUTES),
    failed({ unmendable: NO_MINUTES }),
  ],
  [
    "the same, to a token that sees no annotations",
    "failure",
    [["failure", { steps: [], output: undefined }]],
    blind,
    failed({ unmendable: expect.stringContaining("never started") }),
  ],
  [
    "a scanner's alert",
    undefined,
    [["failure", { app: null }]],
    note("src/a.js", "Injection"),
    failed({ log: "src/a.js:7: Injection" }),
  ],
  ["jobs that were all skipped", "skipped", ["skipped", "skipped"], {}, { kind: "skipped" }],
  ["no CI", undefined, [], {}, { kind: "none" }],
  ["no CI in sight of a token that cannot read checks", undefined, [], blind, { kind: "unreadable" }],
  [
    "a token that can read nothing",
    undefined,
    [],
    { ...blind, "/actions/runs": DENIED },
    { kind: "unreadable" },
  ],
])("reads %s", async (_, run, jobs, more, expected) => {
  expect(await read(run, jobs, more)).toMatchObject(expected);
});
