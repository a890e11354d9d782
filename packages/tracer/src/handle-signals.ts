import { setTimeout as sleep } from "node:timers/promises";
import { openTracers } from "./open-tracers.ts";

const EXIT_CODES = { SIGINT: 130, SIGTERM: 143 };
const SIGNALS = ["SIGINT", "SIGTERM"] as const;
const DRAIN_MS = 750;

/** What the app does between a signal and the exit. */
export type SignalOptions = {
  /** Stops what the app has started. The exit waits for it, while the tracers drain; it reports its own errors. */
  onSignal?(signal: "SIGINT" | "SIGTERM"): unknown;
  /** The longest wait for `onSignal`. Default: 10 seconds. */
  graceMs?: number;
};

const subscribers = new Set<SignalOptions>();
let isStopping = false;

/**
 * Ends the process on SIGINT or SIGTERM, with 130 or 143: active runs are closed in SQLite, then the other
 * sinks drain for at most 750 ms. A second signal exits at once. However often this is called, a process
 * has one handler. Returns a function that undoes the call.
 */
export function handleSignals(options: SignalOptions = {}): () => void {
  const subscriber = { ...options };
  if (subscribers.size === 0 && !isStopping) for (const signal of SIGNALS) process.on(signal, stop);
  subscribers.add(subscriber);
  return () => {
    subscribers.delete(subscriber);
    if (subscribers.size === 0 && !isStopping) for (const signal of SIGNALS) process.off(signal, stop);
  };
}

async function stop(signal: "SIGINT" | "SIGTERM"): Promise<void> {
  if (isStopping) process.exit(EXIT_CODES[signal]);
  isStopping = true;
  // The race is for a tracer that was already closing, with a longer drain.
  const drains = [...openTracers].map((tracer) =>
    Promise.race([tracer.close({ drainMs: DRAIN_MS }), sleep(DRAIN_MS)]),
  );
  const stops = [...subscribers].map(async ({ onSignal, graceMs = 10_000 }) =>
    Promise.race([onSignal?.(signal), sleep(graceMs)]),
  );
  await Promise.allSettled([...drains, ...stops]);
  process.exit(EXIT_CODES[signal]);
}
