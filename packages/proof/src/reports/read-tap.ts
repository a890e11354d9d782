import { Parser, type Result } from "tap-parser";
import { failureKind } from "./failure-kind.ts";
import { IN_SUITE, type Report, type TestResult } from "./report.ts";

const VERSION = /^TAP version \d+$/;
const PLAN = /^1\.\.(\d+)\s*(#.*)?$/;
const POINT = /^(not )?ok( |$)/;

/** Reads each TAP document in a command's output. A workspace prints one for each package. */
export function readTap(lines: string[]): Report[] {
  return splitDocuments(lines).map(readDocument);
}

type Document = { lines: string[]; declared: boolean; planned: number | undefined; points: number };

function splitDocuments(lines: string[]): Document[] {
  const begin = (): Document => ({ lines: [], declared: false, planned: undefined, points: 0 });
  let current = begin();
  const documents = [current];
  for (const line of lines) {
    const plan = PLAN.exec(line);
    const isPoint = POINT.test(line);
    const isFull = current.planned !== undefined && current.points >= current.planned;
    if (VERSION.test(line) || (isFull && (plan || isPoint))) {
      current = begin();
      documents.push(current);
    }
    if (plan) current.planned = Number(plan[1]);
    if (plan || VERSION.test(line)) current.declared = true;
    if (isPoint) current.points++;
    // What a package manager prints first could pass for a subtest.
    if (current.declared || current.points > 0 || line.startsWith("#")) current.lines.push(line);
  }
  // Other programs print "ok" too.
  return documents.filter((document) => document.declared);
}

function readDocument({ lines, planned, points }: Document): Report {
  const tests: TestResult[] = [];
  const parser = new Parser();
  listen(parser, tests);
  parser.end(`${lines.join("\n")}\n`);
  return { tests, complete: planned === points && !parser.bailedOut };
}

function listen(parser: Parser, tests: TestResult[]): void {
  let comments: string[] = [];
  let subtests: TestResult[] = [];
  let heading: string | undefined;
  let isFirst = true;

  parser.on("comment", (comment: string) => {
    if (!/^# Subtest\b/.test(comment)) comments.push(comment.slice(1).trim());
  });
  parser.on("child", (child: Parser) => listen(child, subtests));
  parser.on("assert", (point: Result) => {
    // Only tape's kind of runner begins with a comment, and names each test in one. Node times its points.
    const hasHeadings = (isFirst || heading !== undefined) && point.diag?.duration_ms === undefined;
    if (hasHeadings) heading = comments.at(-1) ?? heading;
    const name = [heading, point.name.trim() || `test ${point.id}`].filter(Boolean).join(IN_SUITE);
    const own = resultOf(point, name, comments);
    const isExplained = subtests.some((test) => test.status === "failed");
    for (const test of subtests) tests.push({ ...test, name: name + IN_SUITE + test.name });
    if (subtests.length === 0 || (own.status === "failed" && !isExplained)) tests.push(own);
    comments = [];
    subtests = [];
    isFirst = false;
  });
}

function resultOf({ ok, skip, todo, diag }: Result, name: string, comments: string[]): TestResult {
  if (skip || todo) return { name, status: "skipped" };
  if (ok) return { name, status: "passed" };
  // Node reports a file that died as one test, with what it printed in the comments before.
  if (diag?.exitCode !== undefined) return { name, status: "failed", how: failureKind(comments.join("\n")) };
  const said = [diag?.name, diag?.code, diag?.message, diag?.error?.name, diag?.error?.message, diag?.error];
  const how = failureKind(said.filter((part) => typeof part === "string").join("\n"));
  return { name, status: "failed", how: how === "unknown" ? "assertion" : how };
}
