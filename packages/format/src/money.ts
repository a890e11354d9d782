/** US dollars, with enough digits that a small cost does not read as nothing. */
export function money(dollars: number): string {
  if (dollars > 0 && dollars < 0.00005) return "<$0.0001";
  return `$${dollars.toFixed(dollars > 0 && dollars < 0.1 ? 4 : 2)}`;
}
