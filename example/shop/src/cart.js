/** What the lines of a cart cost together, in cents. */
export function subtotal(lines) {
  return lines.reduce((sum, line) => sum + line.cents, 0);
}

/** Takes a percentage off an amount in cents. */
export function discounted(cents, percent) {
  return cents - (cents * percent) / 100;
}
