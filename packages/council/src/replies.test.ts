import * as fc from "fast-check";
import { expect, it } from "vitest";
import { readJudgementReply, readReviewReply, readVerdictReply } from "./replies.ts";

const CLAIM = { file: "a.ts", line: 3, severity: "major", title: "Off by one", evidence: "if (a) { b[n] }" };
const CLEAN = JSON.stringify({ findings: [CLAIM] });

it.each(
  Object.entries({
    "a fence and prose": `Here's my review of { a: 1 } [really]:\n\`\`\`json\n${CLEAN}\n\`\`\`\nThanks!`,
    "thinking first": `<think>Perhaps {"findings": []}? No.</think>${CLEAN}`,
    "thinking that the prompt opened": `Perhaps {"findings": []}? Or {"fin… no.\n</think>\n\n${CLEAN}`,
    "thinking in square brackets": `[THINK]Perhaps {"findings": []}? No.[/THINK]${CLEAN}`,
    "thinking in a channel": `<|channel>thought\nPerhaps {"findings": []}? No.<channel|>${CLEAN}`,
    "code in its prose": `\`total([{ price: 1 }])\` fails at \`if (a) { // check\`.\n${CLEAN}`,
    "follow-ups that nobody asked for": JSON.stringify({ earlier: "none", findings: [CLAIM] }),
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
    "findings[0].severity",
  ],
  ["has a severity of its own", CLEAN.replace("major", "spicy"), "findings[0].severity"],
  ["has no findings at all", '{"summary":"fine"}', "findings"],
  ["runs two findings together", CLEAN.replace("}]}", ',"line":9,"severity":"nit"}]}'), "same key twice"],
  ["makes jsonrepair overflow", '{"quote":"x(\\"a\\,"evidence":"It \\"b\\": {}"}', "JSON"],
  ["has a comment that swallows its findings", CLEAN.replace("[", "[/*"), "never closes"],
  ["nests without end", '{"a":'.repeat(50_000), "never closes"],
])("does not mend a review that %s", (_, text, error) => {
  expect(readReviewReply(text).errors.join()).toContain(error);
});

it("does not take a think tag that a finding quotes for the end of thinking", () => {
  const findings = [{ ...CLAIM, evidence: "</think>{findings: []}" }];
  expect(readReviewReply(`My review:\n${JSON.stringify({ findings })}`).value.findings).toMatchObject(
    findings,
  );
});

it("never throws on a damaged review, and never reads one as clean", () => {
  const text = JSON.stringify({ findings: [{ ...CLAIM, quote: 'x("a", [1])' }, CLAIM] }, null, 1);
  const piece = fc.constantFrom("", '"', "'", "\\", "\\,", "{", "}", "]", ",", "\n", "//", "“");
  fc.assert(
    fc.property(fc.nat(text.length), fc.nat(30), piece, (at, cut, put) => {
      expect(readReviewReply(text.slice(0, at) + put + text.slice(at + cut)).value?.findings).not.toEqual([]);
    }),
    { numRuns: 300 },
  );
});

it.each([
  ["B > A", ["B", "A"]],
  [[{ review: "B" }, 1], []],
  [["letter of the best review"], []],
])("keeps the votes beside the ranking %j", (ranking, read) => {
  const text = JSON.stringify({ votes: { F1: "agree" }, ranking });
  expect(readJudgementReply(text, ["F1"]).value).toMatchObject({ votes: [{ vote: "agree" }], ranking: read });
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
