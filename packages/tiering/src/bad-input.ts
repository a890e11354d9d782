/** A mistake that the caller can mend by changing the input. */
export class BadInputError extends Error {
  readonly badInput = true;
}
