// The work of a crash test: issues that each take a known way to their merge, and who plays the parts.
import { askModel } from "../ask-model.ts";
import { councilReply } from "../council-replies.ts";
import type { ProviderRequest, Reply } from "../provider/index.ts";

/** What each kind of issue uses when nothing goes wrong. A fault must not add to it. */
export const COSTS = {
  plain: { turns: 1, attempts: 0, reviews: 1 },
  /** Shares its lane with every other of its kind, and so waits for their merges. */
  "in-lane": { turns: 1, attempts: 0, reviews: 1 },
  /** Depends on the issue before it, and starts on top of that one's open pull request. */
  stacked: { turns: 1, attempts: 0, reviews: 1 },
  "fails-check": { turns: 2, attempts: 1, reviews: 1 },
  "draws-finding": { turns: 2, attempts: 1, reviews: 2 },
  /** The base gains a file of the same name while its agent works. */
  conflicts: { turns: 2, attempts: 0, reviews: 2 },
};

export type IssueKind = keyof typeof COSTS;

export const fileOf = (issue: number): string => `work/${issue}.txt`;

export function issueText(kind: IssueKind, issue: number): { title: string; body: string } {
  const lane = [fileOf(issue), ...(kind === "in-lane" ? ["common/"] : [])];
  const needs = kind === "stacked" ? `\nDepends on: #${issue - 1}` : "";
  return { title: `Task ${issue} ${kind}`, body: `File lane: ${lane.join(", ")}${needs}` };
}

/** Files for `$SHARED`. All that they start holds the pipe `alive` open, by which it can be found. */
export const SCRIPTS = {
  "agent.sh": `set -e
exec 9<>"$SHARED/alive"
file=work/$NIGHTLOOM_ISSUE.txt
brief=$(cat)
sleep 300 >/dev/null 2>&1 &
mkdir -p work
echo started >> $file
echo $NIGHTLOOM_ISSUE >> "$SHARED/starts"
${askModel({ model: "acme/omega", content: "Work." })} >/dev/null
if rm "$SHARED/offline" 2>/dev/null; then exit 7; fi
case $brief in
  *"left its markers"*) grep -v '^[<=>]' $file > "$HOME/mended"; mv "$HOME/mended" $file ;;
  *"What is needed now"*) echo mended >> $file ;;
  *fails-check*) echo broken >> $file ;;
  *draws-finding*) echo flawed >> $file ;;
esac
echo Done.
`,
  "check.sh": `exec 9<>"$SHARED/alive"
sleep 300 >/dev/null 2>&1 &
file=work/$NIGHTLOOM_ISSUE.txt
echo litter > litter.txt && { ! grep -qs broken $file || grep -q mended $file; }
`,
};

export function playModels({ prompt }: ProviderRequest): Reply {
  const file = /work\/\d+\.txt/.exec(prompt)?.[0];
  const isFlawed = file && /\+flawed/.test(prompt) && !/\+mended/.test(prompt);
  const findings = isFlawed ? [{ file, severity: "blocker" as const, title: "It has a flaw" }] : [];
  return councilReply(prompt, { findings }) ?? "Go ahead.";
}
