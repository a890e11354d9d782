import { peer, startGitea, startGitHub, type TestForge } from "@nightloom/testkit";
import { figure } from "./report.ts";

/** Measures on each forge server that is installed, and says which are not. */
export async function onEachForge(measure: (started: Promise<TestForge>) => Promise<void>): Promise<void> {
  for (const [needed, start] of [
    ["gitea", startGitea],
    ["emulate", startGitHub],
  ] as const) {
    const { absent, note } = peer(needed);
    if (absent) figure(needed, `skipped ${note}`);
    else await measure(start());
  }
}
