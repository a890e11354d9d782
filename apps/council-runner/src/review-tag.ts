// A runner keeps no state, so the posted review itself says what it was about and how it ended.
import { hash } from "node:crypto";
import { SEVERITIES } from "@nightloom/council";
import type { CouncilSettings, Dossier } from "@nightloom/review";
import type { Ruling } from "./exit-code.ts";

/** What a council was asked. A change to any of it calls for a new review. */
export type Question = { material: Dossier; council: CouncilSettings };

const DECIDED = ["ship", "fix", "rethink"] as const;

const printOf = ({ material, council }: Question): string =>
  hash("sha256", JSON.stringify([material, council])).slice(0, 16);

export function writeTag(question: Question, { verdict, gravest }: Ruling): string {
  return [printOf(question), verdict, gravest ?? "none"].join("_");
}

/** The ruling in a tag, if it answers this question. An undecided review answers nothing. */
export function readTag(question: Question, tag = ""): Ruling | undefined {
  const [print, said, severity] = tag.split("_");
  const verdict = DECIDED.find((each) => each === said);
  if (!verdict || print !== printOf(question)) return undefined;
  return { verdict, gravest: SEVERITIES.find((each) => each === severity) };
}
