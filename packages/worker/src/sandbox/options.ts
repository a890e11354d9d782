import type { Mount } from "./plan-mounts.ts";

/** What confines `setup`, the agent and the checks. */
export type SandboxOptions = {
  mode: "auto" | "required" | "off";
  /** Files and folders that no toolchain or mount above them may show: at least the state folder. */
  hidden: string[];
  /** The user's own project folders. They are hidden, but for the toolchains and `mounts` inside them. */
  checkouts?: string[] | undefined;
  /** More paths to show, read-only unless they end in `:rw`. */
  mounts?: string[] | undefined;
  /** The only hosts that can be reached, besides the gateway. Left out: `["defaults"]`. */
  network?: "open" | string[] | undefined;
  /** The most that one command may have at once. Left out: see `limitsOf`. */
  processes?: number | undefined;
  memoryGb?: number | undefined;
};

/** The entry of `network` that stands for the package registries. */
export const DEFAULTS = "defaults";

export function networkOf({ network = [DEFAULTS] }: SandboxOptions): "open" | string[] {
  return network;
}

export function userMounts({ mounts = [] }: SandboxOptions): Mount[] {
  return mounts.map((text) => ({
    path: text.replace(/:r[ow]$/, ""),
    access: text.endsWith(":rw") ? "write" : "read",
  }));
}
