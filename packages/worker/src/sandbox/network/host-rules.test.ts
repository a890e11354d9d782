import { expect, test } from "vitest";
import { allows, loopbackPorts } from "./host-rules.ts";

const RULES = ["example.org", "*.example.net", "db.example.org:5432", "localhost:6379", "localhost"];

test.each([
  ["example.org", 443, true],
  ["EXAMPLE.org.", 80, true],
  ["example.org", 22, false],
  ["www.example.org", 443, false],
  ["a.b.example.net", 443, true],
  ["notexample.net", 443, false],
  ["db.example.org", 5432, true],
  ["db.example.org", 443, false],
])("%s:%i is allowed: %s", (host, port, allowed) => {
  expect(allows(RULES, { host, port })).toBe(allowed);
});

test("only ports that are named on this machine are carried in", () => {
  expect(loopbackPorts(RULES)).toEqual([6379]);
});
