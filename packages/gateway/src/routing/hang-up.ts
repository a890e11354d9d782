/** Tells a request that its client has left. An AbortSignal would do, at several times the cost of each use. */
export class HangUp {
  aborted = false;
  /** Set by the one call to a provider that is under way. */
  onAbort: (() => void) | undefined;

  abort(): void {
    this.aborted = true;
    this.onAbort?.();
  }
}
