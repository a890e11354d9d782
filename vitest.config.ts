import { availableParallelism } from "node:os";
import { defineConfig, type ViteUserConfig } from "vitest/config";
import { scratchInMemory } from "./scripts/scratch-in-memory.ts";
import { SlowFirst } from "./scripts/slow-first.ts";

const scratch = process.env.TMPDIR ?? scratchInMemory();
if (scratch) process.env.TMPDIR = scratch;

export const shared = {
  // Packages import each other's sources here; only tests of the bins need a build.
  ssr: { resolve: { conditions: ["@nightloom/source"] } },
  test: {
    setupFiles: ["scripts/test-setup.ts"],
    reporters: ["default", "./scripts/count-reporter.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Tests of the bins spend part of their time waiting, for a poll or a takeover.
    maxWorkers: availableParallelism() + 1,
    // Most code runs for moments only, so optimising it early and collecting often cost more than they save.
    execArgv: [
      "--min-semi-space-size=32",
      "--invocation-count-for-maglev=5000",
      "--invocation-count-for-turbofan=30000",
    ],
  },
} satisfies ViteUserConfig;

export default defineConfig({
  ...shared,
  test: {
    ...shared.test,
    include: ["{packages,apps}/*/{src,test}/**/*.test.ts", "{example,scripts,test}/**/*.test.ts"],
    exclude: ["**/node_modules/**", "example/shop/**", "test/release/**"],
    // Most files take less time to run than to load, so they share their workers' modules.
    isolate: false,
    sequence: { sequencer: SlowFirst },
  },
});
