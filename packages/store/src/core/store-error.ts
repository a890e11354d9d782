/** Why the store cannot be used. "unavailable" and "locked" pass by themselves; the others need a person. */
export type StoreFault = "unavailable" | "locked" | "full" | "damaged" | "schema" | "misconfigured";

/** A failure of the database rather than of a query. Its text never holds a password. */
export class StoreError extends Error {
  override readonly name = "StoreError";
  readonly fault: StoreFault;
  readonly detail: string;
  readonly remedy: string;
  readonly badInput: boolean;

  constructor(fault: StoreFault, detail: string, remedy: string) {
    super(`${detail}. ${remedy}`);
    this.fault = fault;
    this.detail = detail;
    this.remedy = remedy;
    this.badInput = fault === "misconfigured" || fault === "schema";
  }
}
