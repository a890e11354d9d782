import type { Launch } from "../process/supervise.ts";
import type { View } from "./files/view.ts";
import type { CommandProxy } from "./network/proxy.ts";

/** One command, and all that it may reach. */
export type Confinement = {
  launch: Launch;
  view: View;
  /** An empty folder of this command's own, outside the view. */
  folder: string;
  /** Nothing when the command shares the machine's network. */
  network: { rules: string[]; proxy: CommandProxy } | undefined;
  processes: number;
};

/** An operating system's way to confine a command. */
export type Backend = {
  name: string;
  /** Whether a command's children end with it. */
  endsChildren: boolean;
  /** Whether it can show a folder at another path. */
  canRemap: boolean;
  wrap(confinement: Confinement): Promise<{ launch: Launch; close(): void }>;
};

/** Whether there is a sandbox on this machine. */
export type Found = { kind: "works"; backend: Backend } | { kind: "absent"; reason: string; remedy: string };
