import { useContext } from "preact/hooks";
import type { RunCard } from "../../src/answers.ts";
import { Stale } from "./loaded.tsx";

const WORDS = {
  good: ["ready", "done", "ok", "passed", "ship", "agree", "added", "proven"],
  busy: ["running", "waiting"],
  accent: ["merged"],
  warn: [
    "blocked",
    "question",
    "approval",
    "draft",
    "interrupted",
    "paused",
    "cooling",
    "fix",
    "sent-back",
    "unproven",
  ],
  bad: ["failed", "refused", "benched", "rethink", "dispute", "blocker", "major", "dead", "deleted"],
};

/** The class that colours a state, a verdict or a vote. */
export const toneOf = (word: string): string =>
  Object.entries(WORDS).find(([, words]) => words.includes(word))?.[0] ?? "plain";

export function Badge({ word, tone }: { word: string; tone?: string }) {
  const shown = useContext(Stale) && word === "running" ? "unknown" : word;
  return <span class={`badge ${tone ?? toneOf(shown)}`}>{shown.replaceAll("-", " ")}</span>;
}

export function StateBadge({ run }: { run: RunCard }) {
  return <Badge word={run.word} />;
}
