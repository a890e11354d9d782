import { excerpt, NOTHING, type Reading } from "./declarations.ts";
import type { Statement } from "./find-statements.ts";

const ELSEWHERE = /\/[\w.-]+#\d|\/(?:issues|pulls?)\/\d/;

function numbersIn(value: string): number[] {
  // Among other words, only #12 is an issue: "Depends on: Node 22" is prose.
  const onlyNumbers = /^(?:[\d\s#,;&`]|and)+\.?$/i.test(value);
  const found = value.match(onlyNumbers ? /\d+/g : /(?<=(?<![\w&])#)\d+(?![a-z\d])/gi);
  return found?.map(Number) ?? [];
}

/** Reads the issue numbers after `Depends on:` or `Parent:`. "none" gives none, and so undoes earlier ones. */
export function readNumbers({ key, values }: Statement): Reading<number[]> | undefined {
  const rightForm = key === "parent" ? "Parent: #9" : "Depends on: #12, #13";
  // The address behind [#12](…) adds nothing to its number.
  const texts = values.map((value) => value.replace(/\[(#\d+)\]\([^\s()[]*\)/g, "$1"));
  const elsewhere = texts.find((text) => ELSEWHERE.test(text));
  if (elsewhere) {
    return { problem: `"${excerpt(elsewhere)}" is not an issue number of this tracker. Write ${rightForm}` };
  }
  const issues = [...new Set(texts.flatMap(numbersIn))];
  if (issues.length === 0) return texts.some((text) => NOTHING.test(text)) ? { value: [] } : undefined;
  if (!issues.every((issue) => issue > 0 && Number.isSafeInteger(issue))) {
    return { problem: `"${excerpt(texts.join(", "))}" names an issue that cannot exist. Write ${rightForm}` };
  }
  if (key === "parent" && issues.length > 1)
    return { problem: `an issue has one parent. Write ${rightForm}` };
  return { value: issues };
}
