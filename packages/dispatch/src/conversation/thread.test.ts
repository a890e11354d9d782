import { expect, test } from "vitest";
import { sortInstructions } from "./house-rules.ts";
import { linkedIssues } from "./read-issue.ts";
import { takenBy } from "./taken.ts";
import { composeThread, lateComments, trustOf, versionOf } from "./thread.ts";

const issue = { author: "reporter", body: "It crashes", queued: { at: 100, after: ["just-before"] } };
const said = (more) => ({ id: "1", author: "reporter", body: "Hi", createdAt: 50, updatedAt: 50, ...more });

test.each([
  ["the reporter, before the label", {}, "reporter"],
  ["the reporter, after it", { createdAt: 150, updatedAt: 150 }, undefined],
  ["the reporter, edited after it", { updatedAt: 150 }, undefined],
  ["the reporter, in its second", { createdAt: 100, updatedAt: 100 }, undefined],
  [
    "the reporter, known to be first in that second",
    { id: "just-before", createdAt: 100, updatedAt: 100 },
    "reporter",
  ],
  ["a passer-by", { author: "other" }, undefined],
  ["a passer-by who is vouched for", { author: "other", vouched: true }, "vouched"],
  ["a maintainer", { trusted: true, updatedAt: 150 }, "writer"],
])("a comment by %s", (_, more, standing) => {
  expect(trustOf(said(more), issue)).toBe(standing);
});

test("6 MB of comments give a small thread that keeps the short ones, and says what it lacks", () => {
  const logs = Array.from({ length: 100 }, (_, id) =>
    said({ id, trusted: true, body: "log\n".repeat(15_000) }),
  );
  const thread = composeThread(issue, [said({ trusted: true, body: "Use cents" }), ...logs]);
  expect(JSON.stringify(thread).length).toBeLessThan(70_000);
  expect(thread.comments[0].body).toBe("Use cents");
  expect(thread.leftOut).toEqual([
    "97 comments, since the thread is too long",
    expect.stringContaining("middle of 3"),
  ]);
});

test("finds the links to issues of the same tracker", () => {
  const own = { number: 1, url: "https://git.example/acme/shop/issues/1", reference: "acme/shop#1" };
  const text =
    "See #2, acme/shop#3 and [this](https://git.example/acme/shop/issues/4). Not #1, `#5`, acme/till#6 or https://other.example/acme/shop/issues/7";
  expect(linkedIssues(own, [text])).toEqual([2, 3, 4]);
});

test.each([
  [[], []],
  [["web/cart/total.ts"], ["web/AGENTS.md", "web/cart/CLAUDE.md"]],
  [["web/**/*.ts"], ["web/AGENTS.md", "web/cart/CLAUDE.md"]],
  [["web/index.ts"], ["web/AGENTS.md"]],
  [["website/"], []],
])("the lane %j is governed by the top instructions and %j", (lane, nested) => {
  const files = ["AGENTS.md", "CLAUDE.md", "api/AGENTS.md", "web/AGENTS.md", "web/cart/CLAUDE.md"];
  expect(sortInstructions(files, lane).governing).toEqual(["AGENTS.md", ...nested]);
});

test("only a maintainer's later command overrules someone's pull request", () => {
  const pulls = [{ author: "other", url: "u", createdAt: 100 }];
  const reason = (more) => takenBy([], pulls, [said({ body: "/nightloom go ahead", ...more })])?.reason;
  expect(reason({ trusted: true })).toBe("has-pull-request");
  expect(reason({ createdAt: 150 })).toBe("has-pull-request");
  expect(reason({ trusted: true, createdAt: 150 })).toBeUndefined();
});

test("a writer's comment is late if it is new or edited, and not if it answered the run's question", () => {
  const [early, answer, added] = ["early", "answer", "added"].map((id) => said({ id, trusted: true }));
  const task = { comments: [early, answer, { ...added, issue: 2 }], heard: [versionOf(early)] };
  const edited = { ...early, body: "Do not merge this yet" };
  expect(lateComments(task, [early, answer, added, edited, said({ id: "stranger's" })])).toEqual([
    added,
    edited,
  ]);
});
