/** Whose rules a provider keeps, beyond those that all providers of its protocol share. */
export type Vendor = "openai" | "anthropic" | "google" | "mistral" | "deepseek" | "groq";

/** What a rule may know of its provider. */
export type Judge = { vendor: Vendor | undefined; sign(text: string): string };

/** Gives the vendor's own words for what is wrong with a request, or nothing. */
export type Rule<Body> = (body: Body, judge: Judge) => string | undefined | false;

/** A rule that only these vendors keep. */
export const only =
  <Body>(vendors: Vendor[], rule: Rule<Body>): Rule<Body> =>
  (body, judge) =>
    judge.vendor !== undefined && vendors.includes(judge.vendor) && rule(body, judge);

/** The first complaint about any of the items. */
export function firstFault<Item>(
  items: Item[],
  check: (item: Item, index: number) => string | undefined | false,
): string | undefined {
  for (const [index, item] of items.entries()) {
    const fault = check(item, index);
    if (fault) return fault;
  }
  return undefined;
}

/** The first field of an object that is not among the known ones, which are separated by spaces. */
export const unknownField = (object: object, known: string): string | undefined =>
  Object.keys(object).find((field) => !known.split(" ").includes(field));

/** Claude's limit, in either protocol. */
export function checkMarkerCount(blocks: { marked: boolean }[]): string | false {
  const markers = blocks.filter(({ marked }) => marked).length;
  return markers > 4 && `A maximum of 4 blocks with cache_control may be provided. Found ${markers}.`;
}
