import { expect, it } from "vitest";
import { readSince } from "./read-since.ts";

const local = (text) => new Date(text).getTime();
const now = local("2027-01-20T07:30");

it.each([
  ["90m", "2027-01-20T06:00"],
  [" 12 Hours ago", "2027-01-19T19:30"],
  ["1.5d", "2027-01-18T19:30"],
  ["7:00", "2027-01-20T07:00"],
  ["22:00", "2027-01-19T22:00"],
  ["2027-01-19", "2027-01-19T00:00"],
  ["2027-01-19 18:15", "2027-01-19T18:15"],
  ["2027-01-19T01:00:00.000Z", "2027-01-19T01:00Z"],
])("reads %s as %s", (typed, moment) => {
  expect(readSince(typed, now)).toBe(local(moment));
});

it.each(["", "12", "2 months", "01/02/2027", "24:30", "2026-02-31", "-3h"])("refuses %j", (typed) => {
  expect(() => readSince(typed, now)).toThrow("write 90m");
});

it("refuses a time that is still to come", () => {
  expect(() => readSince("2027-02-01", now)).toThrow("still to come");
});
