import { expect, test } from "vitest";
import { classifyFailure } from "./classify-failure.ts";

test.each([
  ["Could not resolve host: example.invalid", "unavailable"],
  ["The requested URL returned error: 502", "unavailable"],
  ["! [remote rejected] a -> b (cannot lock ref 'refs/heads/b': is at 1 but expected 2)", "unavailable"],
  ["The requested URL returned error: 403", "refused"],
  ["server certificate verification failed", "refused"],
  ["GH006: Protected branch update failed. Commits must have verified signatures.", "refused"],
  ["! [remote rejected] a -> b (pre-receive hook declined)", "refused"],
  ["batch response: This repository is over its data quota.", "refused"],
  ["GH001: Large files detected. ! [remote rejected]", "too-large"],
  ["remote: File too large\n! [remote rejected] a -> b (pre-receive hook declined)", "too-large"],
  ["remote unpack failed: pack exceeds maximum allowed size", "too-large"],
  ["GH013: Push cannot contain secrets ! [remote rejected]", "change-refused"],
  ["'refs/heads/nightloom/7-a/b' exists; cannot create 'refs/heads/nightloom/7-a'", "change-refused"],
  ["denying non-fast-forward refs/heads/nightloom/7-a ! [remote rejected]", "change-refused"],
])("%s is %s", (said, failure) => {
  expect(classifyFailure(said, true).failure).toBe(failure);
});

test("an unknown failure of a folder on this machine is no outage", () => {
  expect(classifyFailure("fatal: bad object", false).failure).toBe("refused");
});
