type Stage = "review" | "judgement" | "rebuttal" | "verdict";
type Vote = "agree" | "dispute" | "neutral";

type Severity = "blocker" | "major" | "minor" | "nit";

/** A finding to report. With no `file`, it is about the whole change. `quote` is some code on its line. */
export type ScriptedFinding = {
  file?: string;
  line?: number;
  quote?: string;
  severity?: Severity;
  title: string;
  evidence?: string;
  suggestion?: string;
};

/** What a scripted model thinks. By default it finds nothing, agrees with others, and as chair follows the tally. */
export type CouncilScript = {
  findings?: ScriptedFinding[];
  /** One vote for all findings, or a function of the finding as the judge sees it. */
  vote?: Vote | ((finding: string) => Vote);
  /** The severity that it gives with each vote. */
  severity?: Severity;
  /** What it asks to see before it answers. */
  look?: ({ read: string } | { search: string })[];
  /** Whether the previous review's findings are fixed. */
  fixed?: boolean;
  rebuttal?: "defend" | "amend" | "withdraw";
  verdict?: "ship" | "fix" | "rethink";
  summary?: string;
};

/** Which of a council's requests a prompt is, if any. */
export function councilStage(prompt: string): Stage | undefined {
  return /^Stage: (review|judgement|rebuttal|verdict)$/m.exec(prompt)?.[1] as Stage | undefined;
}

/** A well-formed reply to a council's request, or nothing if the prompt is not one. */
export function councilReply(prompt: string, script: CouncilScript = {}): string | undefined {
  const stage = councilStage(prompt);
  if (stage && script.look && !/^<looked-\w+>$/m.test(prompt)) return JSON.stringify({ look: script.look });
  return stage && JSON.stringify(REPLIES[stage](prompt, script));
}

const all = (prompt: string, pattern: RegExp): string[] => prompt.match(pattern) ?? [];
const askedIds = (prompt: string): string[] =>
  all(all(prompt, /^(Vote|Answer) on: .*/gm).at(-1) ?? "", /F\d+/g);

const REASONS: Record<Vote, string> = {
  agree: "I traced it in the code shown.",
  dispute: "The code shown does not do that.",
  neutral: "The code shown does not settle it.",
};

const REPLIES: Record<Stage, (prompt: string, script: CouncilScript) => object> = {
  review: (prompt, { findings = [], fixed = true, summary }) => ({
    summary:
      summary ?? (findings.length > 0 ? "The change has a fault." : "The change does what the task asks."),
    earlier: all(prompt, /^E\d+(?= \{)/gm).map((id) => ({ id, fixed })),
    findings: findings.map((finding) => ({
      line: finding.file === undefined ? undefined : 1,
      severity: "major",
      evidence: finding.title,
      ...finding,
    })),
  }),
  judgement: (prompt, { vote = "agree", severity }) => ({
    votes: askedIds(prompt).map((id) => {
      const cast =
        typeof vote === "string" ? vote : vote(all(prompt, new RegExp(`^${id} \\{.*`, "gm"))[0] ?? "");
      return { id, vote: cast, reason: REASONS[cast], severity };
    }),
    // The review with the most findings comes first.
    ranking: all(prompt, /^Review [A-Z]+ \{.*/gm)
      .sort((a, b) => all(b, /"F\d+"/g).length - all(a, /"F\d+"/g).length)
      .map((review) => review.split(" ")[1]),
  }),
  rebuttal: (prompt, { rebuttal = "defend" }) => ({
    answers: askedIds(prompt).map((id) => ({
      id,
      action: rebuttal,
      argument: "I read the code again.",
      severity: rebuttal === "amend" ? "minor" : undefined,
    })),
  }),
  verdict: (prompt, { verdict, summary }) => {
    const grave = /^F\d+ \{"severity":"(blocker|major)".*"stands":true/m.test(prompt);
    return {
      verdict: verdict ?? (grave ? "fix" : "ship"),
      summary:
        summary ??
        (grave ? "A confirmed finding must be fixed first." : "Nothing stands against this change."),
    };
  },
};
