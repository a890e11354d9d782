import { expect, it } from "vitest";
import { readJudgementReply, readReviewReply, readVerdictReply } from "./replies.ts";

const CLAIM = { file: "a.ts", line: 3, severity: "major", title: "Off by one", evidence: "if (a) { b[n] }" };
const CLEAN = JSON.stringify({ findings: [CLAIM] });

it.each(
  Object.entries({
    "a fence and prose": `Here's my review of { a: 1 } [really]:\n\`\`\`json\n${CLEAN}\n\`\`\`\nThanks!`,
    "thinking first": `<think>Perhaps {"findings": []}? No.</think>${CLEAN}`,
    "the same answer twice": `${CLEAN}\n${CLEAN}`,
    "a bare list": JSON.stringify([CLAIM]),
    "loose JSON":
      "{ findings: [{ file: 'a.ts', line: 3, severity: 'major', // sure\n title: 'Off by one', evidence: 'if (a) { b[n] }', },], }",
    "other names":
      '{"Issues":[{"Path":"a.ts","line_number":"L3-5","Severity":"HIGH","Title":"Off by one","description":"if (a) { b[n] }","suggestion":null}]}',
  }),
)("reads a review with %s", (_, text) => {
  expect(readReviewReply(text)).toMatchObject({ kind: "read", value: { findings: [CLAIM] } });
});

it.each([
  ["is cut off", CLEAN.slice(0, -2), "cut off"],
  ["is cut off after a sound answer", `{"findings":[]} Wait: ${CLEAN.slice(0, 40)}`, "cut off"],
  ["has two answers", `{"findings":[]} or ${CLEAN}`, "several different answers"],
  [
    "has a sound answer beside a flawed one",
    '{"findings":[]} {"findings":[{"file":"a.ts"}]}',
    "findings[0].line",
  ],
  ["has a severity of its own", CLEAN.replace("major", "spicy"), "findings[0].severity"],
  ["has no findings at all", '{"summary":"fine"}', "findings"],
  ["nests without end", '{"a":'.repeat(50_000), "never closes"],
])("does not mend a review that %s", (_, text, error) => {
  expect(readReviewReply(text).errors.join()).toContain(error);
});

it("reads votes as a list or a map, and demands one on each finding", () => {
  expect(
    readJudgementReply(
      '{"votes":{"f1":"Disagree","2":{"vote":"agree"},"F9":"agree"},"ranking":["Review b","A"]}',
      ["F1", "F2"],
    ).value,
  ).toEqual({
    votes: [
      { id: "F1", vote: "dispute", reason: "" },
      { id: "F2", vote: "agree", reason: "" },
    ],
    ranking: ["B", "A"],
  });
  expect(
    readJudgementReply('{"votes":[{"id":"F1","vote":"agree"},{"id":"F1","vote":"no"}]}', ["F1", "F2"]).errors,
  ).toEqual(["votes: needs exactly one entry for F1, not 2", "votes: needs exactly one entry for F2, not 0"]);
});

it("reads a verdict only where it is plain", () => {
  expect(readVerdictReply('{"Verdict":"Request changes"}').value.verdict).toBe("fix");
  for (const text of ["ship", '{"verdict":"do not ship"}', '{"verdict":"ship | fix | rethink"}']) {
    expect(readVerdictReply(text).kind).toBe("malformed");
  }
});
