// Puts an agent's account of its change into the repository's pull request template.
import { paragraphs, prose } from "./markdown.ts";
import { visibleText } from "./visible-text.ts";

type Section = { heading: string; name: string; text: string };

const HEADING = /^(?:#{1,6} +\S.*|\*\*[^*]+\*\*:? *)$/;
const TICK = /^([\s>]*(?:[-*+]|\d+[.)])\s+)\[[xX]\]/gm;
const BOX = /^\s*(?:[-*+]|\d+[.)])\s+\[[ xX]\]/;
const DESCRIBES = /descri|summary|what|change|overview|purpose/;
/** `Fixes #` and the like, which wait for a number. The first line of the pull request has it. */
const UNFILLED = /^[-* ]*(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? *#[ \w()<>[\]]{0,30}$/gim;

function sectionsOf(text: string): Section[] {
  const sections: Section[] = [{ heading: "", name: "", text: "" }];
  let inCode = false;
  for (const line of text.split("\n")) {
    if (/^\s*(?:```|~~~)/.test(line)) inCode = !inCode;
    const last = sections.at(-1);
    if (!inCode && HEADING.test(line)) {
      sections.push({ heading: line, name: line.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ""), text: "" });
    } else if (last) last.text += `${line}\n`;
  }
  return sections;
}

/** What an agent says of its own work is no evidence, so only a person ticks a box. */
export const untick = (text: string): string => text.replace(TICK, "$1[ ]");

/** The template's headings in their order, each with what the agent wrote under it, or else with its own text. */
export function fillTemplate(template: string, account: string): string {
  const wanted = sectionsOf(visibleText(template).replace(UNFILLED, ""));
  const written = sectionsOf(account);
  const isPlaced = ({ name }: Section): boolean =>
    name !== "" && wanted.some((section) => section.name === name);
  const loose = written
    .filter((section) => !isPlaced(section))
    .map(({ heading, text }) => `${heading}\n${text}`);
  const isForWords = ({ name, text }: Section): boolean =>
    DESCRIBES.test(name) && !text.split("\n").some((line) => BOX.test(line));
  const home = wanted.find(isForWords) ?? wanted[0];

  const filled = wanted.map((section) => {
    const own = written.filter((one) => isPlaced(one) && one.name === section.name).map(({ text }) => text);
    const lines = [...(section === home ? loose : []), ...own].join("\n").split("\n");
    const isBox = (line: string): boolean => BOX.test(line);
    const boxes = section.text.split("\n").filter(isBox);
    const words = prose(lines.filter((line) => boxes.length === 0 || !isBox(line)).join("\n"));
    // The template's own words are its questions, which an answer replaces. Its boxes always stay.
    const rest = words && section.heading ? boxes.join("\n") : section.text.trim();
    return paragraphs(section.heading, words, rest);
  });
  return untick(paragraphs(...filled)).replace(/\n{3,}/g, "\n\n");
}
