import { type ConductOptions, conduct, type Shift, type Workplace } from "@nightloom/dispatch";
import { handleSignals } from "@nightloom/tracer";

/**
 * Conducts until the mode ends it. On SIGINT or SIGTERM the agents are stopped and the process exits, so then it
 * never returns. `beside` runs for as long as the shift does.
 */
export async function workShift(
  site: Workplace,
  options: Omit<ConductOptions, "signal">,
  beside?: (signal: AbortSignal) => Promise<void>,
): Promise<Shift> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const shift = conduct(site, { ...options, signal });
  const others = beside?.(signal);
  const unhandle = handleSignals({
    onSignal: () => {
      site.report({ level: "warning", text: "Stopping. Each run goes on from here at the next start." });
      stopping.abort();
      return shift;
    },
  });
  try {
    const result = await shift;
    return signal.aborted ? await new Promise<never>(() => {}) : result;
  } finally {
    stopping.abort();
    unhandle();
    await others;
  }
}
