import type { Tracer } from "./create-tracer.ts";

/** The tracers that a signal has to close. */
export const openTracers = new Set<Pick<Tracer, "close">>();
