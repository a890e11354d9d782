import { z } from "zod";
import type { QuotedClaim, Rebuttal, Severity, Vote } from "./outcome.ts";
import { fields, isRecord, type Read, readReply, word } from "./read-reply.ts";

export type ReviewReply = {
  summary: string;
  findings: QuotedClaim[];
  earlier: { id: string; fixed: boolean }[];
};
export type JudgementReply = {
  votes: ({ id: string } & Pick<Vote, "vote" | "reason" | "severity">)[];
  ranking: string[];
};
export type RebuttalReply = { answers: (Rebuttal & { id: string; severity?: Severity; title?: string })[] };
export type VerdictReply = { verdict: "ship" | "fix" | "rethink"; summary: string };

/** What a model asks to see before it answers. */
export type Look = { read: string; line?: number } | { search: string };

/** The file that the prompt's example names. A reply that names it too has only echoed the prompt. */
export const EXAMPLE_FILE = "path/of/the/file.ext";

const NO_FILE = /^\(?(n\/a|none|null|-|\*|(the )?whole change)\)?$/i;

const prose = z.preprocess((input) => (Array.isArray(input) ? input.join("\n") : input), z.string().trim());
const said = prose.refine((text) => text !== "", "must not be empty");

const severity = word<Severity>({
  blocker: ["critical", "blocking", "fatal"],
  major: ["high", "error", "important", "serious"],
  minor: ["medium", "moderate", "low", "warning"],
  nit: ["nitpick", "trivial", "info", "style", "note", "suggestion"],
});

/** `12`, `"12"`, `"L12"`, `"12-14"` or `[12, 14]`. With `0` or `"n/a"`, models say that there is none. */
const line = z.preprocess(
  (input) => Number(/^\D{0,6}(\d{1,9})/.exec(String(input))?.[1]) || undefined,
  z.number().optional(),
);

const file = said.refine((path) => path !== EXAMPLE_FILE, "repeats the example; name a real file");

/** `"F2"`, `"f2"`, `"finding 2"` or `2`. */
const idOf = (letter: string) =>
  z.preprocess(
    (input) => /\d+/.exec(String(input))?.[0].replace(/^/, letter),
    z.string(`must be like "${letter}1"`),
  );

const claim = fields(
  {
    file: z.preprocess((input) => (NO_FILE.test(String(input)) ? undefined : input), file.optional()),
    line,
    severity,
    title: prose.optional(),
    evidence: said,
    quote: prose.optional(),
    suggestion: prose.optional(),
  },
  {
    file: ["path", "filename", "filepath"],
    line: ["linenumber", "startline", "lines"],
    severity: ["level", "priority"],
    title: ["summary", "claim", "issue", "problem", "message"],
    evidence: ["explanation", "description", "details", "reason", "rationale", "body", "message"],
    suggestion: ["fix", "recommendation", "suggestedfix"],
  },
).transform((found) => ({
  ...found,
  title: (found.title || found.evidence).replace(/\s+/g, " ").slice(0, 200),
}));

const followUp = fields(
  {
    id: idOf("E"),
    fixed: word({
      true: ["yes", "fixed"],
      false: ["no", "open", "notfixed", "unfixed", "partial", "partially"],
    }).transform((is) => is === "true"),
  },
  { fixed: ["status", "resolved"] },
);

/** `["B", "A"]`, `["Review b"]` or `"B > A"`. One that cannot be read is left out: it is not worth the votes beside it. */
const ranking = z.preprocess(
  (input) => [input].flat().flatMap((each) => (typeof each === "string" ? lettersIn(each) : [])),
  z.array(z.string()),
);

const lettersIn = (text: string): string[] =>
  text
    .split(/[,>]/)
    .flatMap((name) => /^(?:REVIEW ?)?([A-Z]{1,2})$/.exec(name.trim().toUpperCase())?.[1] ?? []);

/** Demands exactly one entry for each id. Entries for other ids are dropped. */
function oneEach<T extends { id: string }>(entry: z.ZodType<T>, ids: string[]): z.ZodType<T[]> {
  return z.array(entry).transform((entries, context) =>
    ids.flatMap((id) => {
      const found = entries.filter((each) => each.id === id);
      if (found.length !== 1) context.addIssue(`needs exactly one entry for ${id}, not ${found.length}`);
      return found;
    }),
  );
}

/** A bare list stands for the object that holds it under `key`. */
const orList = <T>(key: string, schema: z.ZodType<T>): z.ZodType<T> =>
  z.preprocess((input) => (Array.isArray(input) ? { [key]: input } : input), schema);

/** The looks that a reply asks for, if it asks for any. */
export function readLooks(text: string): Look[] | undefined {
  if (!/look/i.test(text)) return undefined;
  const read = fields({ read: file, line }, { read: ["file", "path"] });
  const search = fields({ search: said }, { search: ["grep", "find"] });
  const looks = z.preprocess((input) => [input].flat(), z.array(z.union([read, search])).min(1));
  const reply = readReply(text, fields({ look: looks }));
  return reply.kind === "read" ? reply.value.look : undefined;
}

/** A seat may answer on earlier findings under `earlier`, or report again those that still hold. */
export function readReviewReply(text: string, earlierIds: string[] = []): Read<ReviewReply> {
  const earlier = z.preprocess((input) => (earlierIds.length > 0 ? (input ?? []) : []), z.array(followUp));
  const shape = { summary: prose.default(""), findings: z.array(claim), earlier };
  return readReply(text, orList("findings", fields(shape, { findings: ["issues", "comments"] })));
}

export function readJudgementReply(text: string, ids: string[]): Read<JudgementReply> {
  const vote = word<Vote["vote"]>({
    agree: ["agreed", "confirm", "confirmed", "valid", "real", "yes", "true"],
    dispute: ["disputed", "disagree", "reject", "invalid", "wrong", "no", "false"],
    neutral: ["abstain", "unsure", "uncertain", "unknown"],
  });
  // A word such as "same" is not worth the vote beside it.
  const ownSeverity = z.preprocess((input) => severity.safeParse(input).data, severity.optional());
  const entry = fields(
    { id: idOf("F"), vote, reason: prose.default(""), severity: ownSeverity },
    {
      id: ["finding", "findingid"],
      vote: ["verdict", "stance"],
      reason: ["rationale", "why", "explanation"],
    },
  );
  const asList = (input: unknown): unknown =>
    isRecord(input)
      ? Object.entries(input).map(([id, cast]) => (isRecord(cast) ? { ...cast, id } : { id, vote: cast }))
      : input;
  const shape = { votes: z.preprocess((input) => asList(input) ?? [], oneEach(entry, ids)), ranking };
  return readReply(text, orList("votes", fields(shape, { ranking: ["rank", "rankings"] })));
}

export function readRebuttalReply(text: string, ids: string[]): Read<RebuttalReply> {
  const action = word<Rebuttal["action"]>({ defend: ["keep"], amend: ["revise"], withdraw: ["retract"] });
  const entry = fields(
    { id: idOf("F"), action, argument: said, severity: severity.optional(), title: prose.optional() },
    { id: ["finding"], argument: ["reason", "evidence"] },
  );
  return readReply(text, orList("answers", fields({ answers: oneEach(entry, ids) })));
}

export function readVerdictReply(text: string): Read<VerdictReply> {
  const verdict = word<VerdictReply["verdict"]>({
    ship: ["shipit", "approve", "approved"],
    fix: ["fixfirst", "requestchanges", "changesrequested"],
    rethink: ["reject", "redesign"],
  });
  const synonyms = { verdict: ["decision"], summary: ["reason", "rationale", "explanation"] };
  return readReply(text, fields({ verdict, summary: prose.default("") }, synonyms));
}
