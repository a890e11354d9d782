import type { Model } from "./models.ts";
import { digest } from "./text.ts";

/** The same items in an order that depends on the seed alone. */
export function shuffle<T>(items: T[], seed: string): T[] {
  return items
    .map((item, at) => ({ item, key: digest(seed, String(at)) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ item }) => item);
}

/** A, B, … Z, AA, AB, … */
export function letterOf(index: number): string {
  return (index >= 26 ? letterOf(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

/** Words in models' names that name no one, and that a finding may need. */
const ORDINARY =
  /^(?:auto|base|chat|code|deep|default|fast|free|high|large|latest|low|max|medium|mini|next|one|plus|preview|search|small|text|two)$/i;

/** The names by which a model might sign its work: its id, its family, and each part and word of its id. */
export function namesOf({ id, family }: Model): string[] {
  const parts = [...id.split("/"), ...(id.match(/[a-z]+/gi) ?? [])];
  return [id, family, ...parts.filter((part) => !ORDINARY.test(part))];
}

/** Makes the function that takes authors' names out of a text. A name that the material itself uses stays: there it is the subject. */
export function nameRemover(names: string[], material: string): (text: string) => string {
  const pattern = (some: string[]): RegExp => {
    const escaped = some.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    return new RegExp(`(?<![a-z0-9])(?:${escaped.join("|")})(?![a-z])`, "gi");
  };
  const hidden = [...new Set(names)]
    .filter((name) => name.length >= 3 && !pattern([name]).test(material))
    .sort((a, b) => b.length - a.length);
  const all = pattern(hidden);
  return (text) => (hidden.length === 0 ? text : text.replace(all, "[name]"));
}
