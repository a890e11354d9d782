import { expect, test } from "vitest";
import { unlessQueuedOrRefused } from "./queued-or-refused.ts";

const MERGE = { kind: "merge" };
const UPDATE = { kind: "follow-up", followUp: { kind: "update" } };
const refused = { kind: "refused", stamp: "s", detail: "no approval", at: 0 };
const queued = { kind: "queued" };
const thrownOut = { kind: "thrown-out", reason: "failed checks" };
const wait = (note) => ({ kind: "wait", note: expect.stringContaining(note) });

test.each([
  ["a refusal, with nothing changed", MERGE, refused, {}, {}, wait("no approval")],
  ["a refusal, after a change", MERGE, refused, { stamp: "t" }, {}, MERGE],
  ["a place in the queue", UPDATE, queued, { queued: true }, {}, wait("merge queue")],
  ["a hold in the queue", MERGE, queued, { queued: true }, { heldBy: "ann" }, { kind: "leave-queue" }],
  [
    "a hold on what a person queued",
    MERGE,
    undefined,
    { queued: true },
    { heldBy: "ann" },
    wait("merge queue"),
  ],
  ["a removal", MERGE, queued, { removal: { reason: "failed checks" } }, {}, thrownOut],
  ["a removal by merging", MERGE, queued, { removal: { reason: "merged" } }, {}, wait("merge queue")],
  ["an earlier removal", UPDATE, thrownOut, { stamp: "t" }, {}, wait("failed checks")],
  ["a go-ahead after a removal", MERGE, thrownOut, {}, { release: "v" }, MERGE],
  [
    "a go-ahead from before it",
    MERGE,
    { ...thrownOut, release: "v" },
    {},
    { release: "v" },
    wait("failed checks"),
  ],
])("%s, two hours on", (_, move, attempt, state, said, expected) => {
  const facts = {
    attempt,
    state: { stamp: "s", ...state },
    conversation: { requests: [], ...said },
    now: 7_200_000,
  };
  expect(unlessQueuedOrRefused(move, facts)).toEqual(expected);
});
