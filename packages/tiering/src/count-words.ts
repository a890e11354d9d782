const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;

// The segmenter slows down on long runs, so it gets them in pieces.
const PIECE = /.{1,500}/gsu;

let segmenter: Intl.Segmenter | undefined;

/** Counts what white space separates and, in scripts that are written without spaces, dictionary words. */
export function countWords(text: string): number {
  let words = 0;
  for (const [run] of text.matchAll(/\S+/g)) {
    if (!UNSPACED.test(run)) {
      words++;
      continue;
    }
    segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
    for (const [piece] of run.matchAll(PIECE)) {
      for (const { isWordLike } of segmenter.segment(piece)) if (isWordLike) words++;
    }
  }
  return words;
}
