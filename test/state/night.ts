// A night that leaves a run in every state. It is recorded once for each format, and played on by the tests.
import { ASK_MODEL, councilReply, type NightOptions } from "@nightloom/testkit";

const TITLES = [
  "ready",
  "question",
  "failed",
  "undecided",
  "given up",
  "cancelled",
  "merged",
  "closed",
  "answered",
  "protected",
  "parked",
  "retried",
  "interrupted",
];

/** Until `$SHARED/morning` is there, each issue ends as its title says. From then on, each succeeds. */
const AGENT = `file=file-$NIGHTLOOM_ISSUE.txt
if [ -e $SHARED/morning ]; then echo morning >> $file; exit; fi
echo evening >> $file
case $NIGHTLOOM_ISSUE in
  1) ${ASK_MODEL} >/dev/null;;
  2|6|11) echo "NEEDS ANSWER: Which colour?";;
  3|12) exit 1;;
  9) echo "The plan.";;
  10) echo x > guarded.txt;;
  13) echo started > $SHARED/started; sleep 600;;
esac`;

export const ISSUES: NonNullable<NightOptions["issues"]> = Object.fromEntries(
  TITLES.map((title, at) => [
    at + 1,
    { title: `Task ${title}`, labels: ["ready-for-agent", ...(title === "answered" ? ["chain:plan"] : [])] },
  ]),
);

export function nightOptions(database: string | undefined): NightOptions {
  return {
    agent: AGENT,
    issues: {},
    repo: { chain: "build-test-review", protected: ["guarded.txt"] },
    config: {
      database,
      sandbox: "off",
      refresh: { schedule: "off" },
      tracing: { jsonl: false },
      limits: { attempts: 1, openPullRequests: 20, takeoverSeconds: 10 },
    },
    reply({ prompt }) {
      if (prompt.includes("morning")) return councilReply(prompt) ?? "Hello.";
      if (prompt.includes("Task undecided")) return "I would rather not say.";
      const findings = prompt.includes("Task given up") ? [{ file: "file-5.txt", title: "It is wrong" }] : [];
      return councilReply(prompt, { findings }) ?? "Hello.";
    },
  };
}
