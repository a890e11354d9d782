import type { FailureKind } from "./report.ts";

/** What compilers and runtimes say when a test names something that is not there. */
const NOT_THERE = [
  /ERR_MODULE_NOT_FOUND|Cannot find (module|package)|does not provide an export named|Named export .{1,200} not found/,
  /Failed to (load|resolve) (url|import)|Test suite failed to run|is not a (function|constructor)|error TS\d+/,
  /\b(ModuleNotFoundError|ImportError|LoadError)\b|ERROR collecting|collection failure|uninitialized constant/,
  /AttributeError: module .{1,200} has no attribute/,
  /\[(build|setup) failed\]|error\[E\d+\]|could not compile|cannot find symbol|COMPILATION ERROR|error CS\d+/,
  /undefined reference to|Call to undefined (function|method)|: (command )?not found$/m,
];

const ASSERTION = [
  /Assertion(Failed)?(Error|Exception)|ERR_ASSERTION|ComparisonFailure|ExpectationFailed|ExpectationNotMet/,
  /\bassert(ion)?\b.{0,200}\bfailed|^(E\s+)?assert\b|DID NOT RAISE|^\s*--- FAIL: /im,
  /\bexpect\(|^[ \t]*expected\b|\bexpected\b.{0,200}\b(to|but|got)\b/im,
];

const THROWN = /^[#E \t]*[\w.]*(Error|Exception)\b|^panic: |panicked at/m;

/** Tells from a runner's words how a test failed. In doubt, it names the weaker kind. */
export function failureKind(text: string): FailureKind {
  if (NOT_THERE.some((pattern) => pattern.test(text))) return "load";
  if (ASSERTION.some((pattern) => pattern.test(text))) return "assertion";
  return THROWN.test(text) ? "error" : "unknown";
}
