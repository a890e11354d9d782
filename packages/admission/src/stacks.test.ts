import * as fc from "fast-check";
import { expect, test } from "vitest";
import { admit, outlook } from "./index.ts";

const repo = "shop";
const after = (...issues) => ({ dependencies: issues.map((issue) => ({ issue, state: "open" })) });
const pull = (issue, more = {}) => ({ repo, issue, finished: true, touched: [`${issue}.ts`], ...more });
const second = pull(2, { stackedOn: [1] });
const limits = { workers: 4, stack: 3 };

function fate(job, pullRequests, more = {}) {
  const { held, stacked } = admit({ queued: [{ repo, issue: 9, ...job }], pullRequests, limits, ...more });
  return held[0] ? `${held[0].reason}: ${held[0].detail}` : (stacked?.[0].on ?? "the base");
}

test.each([
  ["a dependency", after(1), [pull(1)], [1]],
  ["a lane", { lane: ["1.ts"] }, [pull(1)], [1]],
  ["the top of a stack", after(2), [pull(1), second], [1, 2]],
  ["two layers of one stack", { ...after(1), lane: ["2.ts"] }, [pull(1), second], [1, 2]],
  ["two layers with one file", { lane: ["1.ts"] }, [pull(1), { ...second, touched: ["1.ts"] }], [1, 2]],
  ["the bottom alone", after(1), [pull(1), second], [1]],
  ["nothing", { lane: ["9.ts"] }, [pull(1)], "the base"],
  ["what is stacked on itself", { lane: ["2.ts"] }, [pull(2, { stackedOn: [9] })], "the base"],
])("with %s in its way, an issue starts", (_, job, pulls, on) => {
  expect(fate(job, pulls)).toEqual(on);
});

test.each([
  ["a draft", after(1), [pull(1, { finished: false })], {}, /^dependency: .*Nothing is stacked on #1/],
  ["a draft lower down", after(2), [pull(1, { finished: false }), second], {}, /stacked on #1 until/],
  ["a closed one lower down", after(2), [second], {}, /stacked on #1 until/],
  ["a run that was given up", after(1), [pull(1, { givenUp: true })], {}, /stacked on #1 until/],
  ["two stacks", { lane: ["*.ts"] }, [pull(1), pull(3)], {}, /^lane: .*on both #1 and #3/],
  ["two tops", after(2, 3), [pull(1), second, pull(3, { stackedOn: [1] })], {}, /on both #2 and #3/],
  ["a full stack", after(3), [pull(1), second, pull(3, { stackedOn: [1, 2] })], {}, /is full \(stack: 3\)/],
  ["an issue with no pull request", after(1, 5), [pull(1)], {}, /^dependency: .*still open\.$/],
  ["another repository", after(1), [pull(1, { repo: "web", tracker: repo })], {}, /still open\.$/],
  ["a cycle", after(2), [pull(2, { stackedOn: [9] })], {}, /^dependency/],
  ["a run", { ...after(1), lane: ["5.ts"] }, [pull(1)], { runs: [pull(5)] }, /^lane: .*under way\.$/],
  ["no stacks", after(1), [pull(1)], { limits: { workers: 1 } }, /still open\.$/],
  ["no stacks in its repository", after(1), [pull(1)], { repos: [{ name: repo, stack: 0 }] }, /open\.$/],
  ["no worker", after(1), [pull(1)], { limits: { workers: 0, stack: 3 } }, /^workers/],
])("with %s in its way, an issue waits", (_, job, pulls, more, why) => {
  expect(fate(job, pulls, more)).toMatch(why);
});

test("the outlook names the stacks of the night, and what is left for a merge", () => {
  const chain = [1, 2, 3, 4].map((issue) => ({ repo, issue, ...(issue > 1 && after(issue - 1)) }));
  const lane = [5, 6].map((issue) => ({ repo, issue, lane: ["cart/"] }));
  const night = outlook({ queued: [...chain, ...lane], limits }, { minutes: 480, runMinutes: 20 });
  expect(night.summary.slice(1)).toEqual([
    "A stack, to review in this order: #5 and #6.",
    "A stack, to review in this order: #1, #2 and #3.",
    "Waiting for a person to merge: #4.",
  ]);
});

test("over a night, two pull requests share a file only if one is stacked on the other", () => {
  const jobs = fc.array(fc.record({ lane: fc.subarray(["a", "b", "c", "d"]), needs: fc.nat(12) }));
  const property = fc.property(jobs, fc.nat(4), (sketches, stack) => {
    let queued = sketches.map(({ lane, needs }, issue) => ({
      issue,
      lane,
      ...(needs < issue && after(needs)),
    }));
    const pullRequests = [];
    for (const _ of sketches) {
      const { admitted, stacked } = admit({ queued, pullRequests, limits: { workers: 3, stack } });
      queued = queued.filter((job) => !admitted.includes(job));
      for (const job of admitted) {
        const on = stacked?.find(({ issue }) => issue === job.issue)?.on ?? [];
        const inWay = pullRequests.filter(({ lane }) => lane.some((file) => job.lane.includes(file)));
        const needed = [...inWay, ...(job.dependencies ?? [])].map(({ issue }) => issue);
        expect(on).toEqual(expect.arrayContaining(needed));
        expect(on.length).toBeLessThan(Math.max(stack, 1));
        pullRequests.push({ ...job, finished: true, stackedOn: on });
      }
    }
  });
  fc.assert(property, { seed: 21, numRuns: 200 });
});
