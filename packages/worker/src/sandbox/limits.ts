import { totalmem } from "node:os";
import type { Limits } from "../process/usage.ts";
import type { SandboxOptions } from "./options.ts";

const GIGABYTE = 1e9;
const PROCESSES = 4096;
const SHARE_OF_MEMORY = 0.75;

/** By default a command may have 4096 processes and three quarters of the machine's or container's memory. */
export function limitsOf({ processes = PROCESSES, memoryGb }: SandboxOptions): Limits {
  const memory = Math.min(totalmem(), process.constrainedMemory() || totalmem());
  return { processes, bytes: memoryGb === undefined ? memory * SHARE_OF_MEMORY : memoryGb * GIGABYTE };
}

export function explainLimit(passed: keyof Limits, limits: Limits): string {
  const gigabytes = Number((limits.bytes / GIGABYTE).toPrecision(3));
  const [what, key] =
    passed === "bytes"
      ? [`used more than ${gigabytes} GB of memory`, "limits.memoryGb"]
      : [`had more than ${limits.processes} processes`, "limits.processes"];
  return `A command was ended because it ${what}. If the work needs that, raise ${key}.`;
}
