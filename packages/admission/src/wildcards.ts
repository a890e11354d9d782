/**
 * Whether some sequence fits both patterns. `star` stands for any run of items, and `fit` compares
 * two other items. It serves the characters of a name (`*`) and the names of a path (`**`) alike.
 */
function patternsMeet(
  a: ArrayLike<string>,
  b: ArrayLike<string>,
  star: string,
  fit: (a: string, b: string) => boolean,
): boolean {
  let start = 0;
  for (; start < a.length && start < b.length && a[start] !== star && b[start] !== star; start++) {
    if (!fit(a[start] as string, b[start] as string)) return false;
  }
  let [endA, endB] = [a.length, b.length];
  for (; endA > start && endB > start && a[endA - 1] !== star && b[endB - 1] !== star; endA--, endB--) {
    if (!fit(a[endA - 1] as string, b[endB - 1] as string)) return false;
  }
  const [restA, restB] = [Array.from(a).slice(start, endA), Array.from(b).slice(start, endB)];
  // With both ends agreed, a star on each side takes up whatever the other has in the middle.
  if (restA.includes(star) && restB.includes(star)) return true;
  return restA.includes(star) ? matches(restA, restB, star, fit) : matches(restB, restA, star, fit);
}

/** Matches a pattern against items that hold no star, going back only as far as the latest star. */
function matches(
  pattern: string[],
  items: string[],
  star: string,
  fit: (a: string, b: string) => boolean,
): boolean {
  let [next, afterStar, taken] = [0, -1, 0];
  for (let item = 0; item < items.length; ) {
    const wanted = pattern[next];
    if (wanted === star) [afterStar, taken] = [++next, item];
    else if (wanted !== undefined && fit(wanted, items[item] as string)) [next, item] = [next + 1, item + 1];
    else if (afterStar >= 0) [next, item] = [afterStar, ++taken];
    else return false;
  }
  return pattern.slice(next).every((rest) => rest === star);
}

const charactersFit = (a: string, b: string): boolean => a === b || a === "?" || b === "?";

/** Whether a name holds `*` or `?`. */
export const isWild = (name: string): boolean => name.includes("*") || name.includes("?");

/** Whether some file name fits both names, in which `*` and `?` are wild. */
export function namesMeet(a: string, b: string): boolean {
  return a === b || ((isWild(a) || isWild(b)) && patternsMeet(a, b, "*", charactersFit));
}

/** Whether some path fits both lists of names, in which `**` is any number of folders. */
export function pathsMeet(a: readonly string[], b: readonly string[]): boolean {
  return patternsMeet(a, b, "**", namesMeet);
}
