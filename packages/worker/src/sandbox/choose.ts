import { existsSync } from "node:fs";
import type { Env } from "@nightloom/git";
import type { Found } from "./backend.ts";
import { findBubblewrap } from "./bubblewrap.ts";
import { DEFAULTS, networkOf, type SandboxOptions, userMounts } from "./options.ts";
import { findSeatbelt } from "./seatbelt.ts";

/** The settings ask for a sandbox, or for something in it, that this machine cannot give. */
export class SandboxError extends Error {
  override readonly name = "SandboxError";
  readonly badInput = true;
  readonly problem: string;
  readonly remedy: string;

  constructor(problem: string, remedy: string) {
    super(`${problem}: ${remedy}`);
    this.problem = problem;
    this.remedy = remedy;
  }
}

/** Decides whether runs get a sandbox. Throws a `SandboxError` where they must not start. */
export async function chooseSandbox(options: SandboxOptions, host: Env): Promise<Found | { kind: "off" }> {
  const choice = options.mode === "off" ? { kind: "off" as const } : await findSandbox(host.PATH);
  const network = networkOf(options);
  // Whoever gives up the sandbox gives up its default network too. A list of their own must still hold.
  const hasOwnRules = network !== "open" && network.join() !== DEFAULTS;
  if (choice.kind === "off" && hasOwnRules) {
    throw new SandboxError("network rules need the sandbox", "remove either `network` or `sandbox: off`");
  }
  if (choice.kind === "absent" && options.mode === "required") {
    throw new SandboxError(`agents need a sandbox, but ${choice.reason}`, choice.remedy);
  }
  if (choice.kind === "absent" && hasOwnRules) {
    throw new SandboxError(`\`network\` needs the sandbox, but ${choice.reason}`, choice.remedy);
  }
  const missing = userMounts(options).find(({ path }) => !existsSync(path));
  if (missing) {
    throw new SandboxError(`mounts: ${missing.path} does not exist`, "make it, or take it off the list");
  }
  return choice;
}

async function findSandbox(path: string | undefined): Promise<Found> {
  if (process.platform === "linux") return findBubblewrap(path);
  if (process.platform === "darwin") return findSeatbelt();
  return {
    kind: "absent",
    reason: "the sandbox needs Linux or macOS",
    remedy: "run the conductor on Linux, such as in WSL 2 or a virtual machine",
  };
}
