// How alike two findings' words are: the cosine of their TF-IDF vectors.

type Vector = Map<string, number>;

const FUNCTION_WORDS = new Set(
  `a an the and or but nor if then else than that this these those it its is are was were be been being has
  have had do does did will would can could should may might must not no of to in on at by for from with
  without into as so when where which while who what there here also only any all each both other same such
  even still now just more instead rather because since via after before between through eg ie etc`.split(
    /\s+/,
  ),
);

/** A review has few findings, so their counts are smoothed as if it had this many more. */
const UNSEEN_TEXTS = 20;
/** A judge is shown less of a finding than this. */
const LONGEST_TEXT = 2000;

const stem = (word: string): string => word.replace(/(ations?|ing|ed|es|ly|s|e)$/, "") || word;

/** A name such as `getUser` counts once as itself, and half for each of its words. */
function countTerms(text: string): Vector {
  const counts: Vector = new Map();
  const add = (term: string, count: number) => counts.set(term, (counts.get(term) ?? 0) + count);
  for (const name of text.slice(0, LONGEST_TEXT).match(/[\p{L}\p{N}_]+/gu) ?? []) {
    const pieces = name.split(/_+|(?<=\p{Ll})(?=\p{Lu})/u).filter(Boolean);
    const words = pieces.map((piece) => piece.toLowerCase());
    const isCompound = words.length > 1;
    if (isCompound) add(words.join(""), 1);
    for (const word of words) {
      if (word.length > 1 && !FUNCTION_WORDS.has(word)) add(stem(word), isCompound ? 0.5 : 1);
    }
  }
  return counts;
}

/** Makes the function that compares two of these texts, from 0 to 1. Words that many share count less. */
export function compareAmong(texts: string[]): (a: string, b: string) => number {
  const counted = texts.map((text) => ({ text, counts: countTerms(text) }));
  const holders = new Map<string, number>();
  for (const { counts } of counted) {
    for (const term of counts.keys()) holders.set(term, (holders.get(term) ?? 0) + 1);
  }
  const rarity = (term: string): number =>
    Math.log(1 + (texts.length + UNSEEN_TEXTS) / ((holders.get(term) ?? 0) + 2));
  const toVector = (counts: Vector): Vector => {
    const weights = [...counts].map(
      ([term, count]) => [term, (count > 1 ? 1 + Math.log(count) : count) * rarity(term)] as const,
    );
    const length = Math.hypot(...weights.map(([, weight]) => weight));
    return new Map(weights.map(([term, weight]) => [term, weight / length]));
  };
  const vectors = new Map(counted.map(({ text, counts }) => [text, toVector(counts)]));

  return (a, b) => {
    if (a === b) return 1;
    const other = vectors.get(b);
    let product = 0;
    for (const [term, weight] of vectors.get(a) ?? []) product += weight * (other?.get(term) ?? 0);
    return product;
  };
}
