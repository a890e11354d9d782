import { defineConfig } from "vitest/config";
import usual from "../../vitest.config.ts";

// `pnpm test:release`: what is published, tried outside the checkout. It needs the package registry.
export default defineConfig({
  ...usual,
  test: {
    ...usual.test,
    include: ["test/release/*.test.ts"],
    exclude: [],
    globalSetup: ["test/release/pack.ts"],
    testTimeout: 600_000,
    hookTimeout: 600_000,
    // These mostly wait for npm.
    maxWorkers: 4,
  },
});
