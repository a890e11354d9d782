/** Says what is wrong with one part of the tracer or, with no argument, that it works again. */
export type Report = (problem?: unknown) => void;

/** An error's message, with the cause that `fetch` keeps out of it. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const own = error.message || String((error as NodeJS.ErrnoException).code);
  return error.cause ? `${own}: ${messageOf(error.cause)}` : own;
}

/** Passes each problem on once, however often it recurs before the part works again. */
export function reportOnce(tell: (message: string) => void): Report {
  const told = new Set<string>();
  return (problem) => {
    if (problem === undefined) {
      if (told.size > 0) told.clear();
      return;
    }
    const message = messageOf(problem);
    if (told.has(message) || told.size >= 10) return;
    told.add(message);
    tell(message);
  };
}

/** A setting or a file that the user has to mend. */
export class TracerInputError extends Error {
  override readonly name = "TracerInputError";
  readonly badInput = true;
}
