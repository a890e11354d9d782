// Runs before every test file: no test sees the user's keys, home or git settings.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { afterAll } from "vitest";

const KEPT = /^(PATH|CI|TMPDIR|NODE_ENV|NIGHTLOOM_(PEERS|TESTS)|VITEST.*)$/;
for (const name of Object.keys(process.env)) {
  if (!KEPT.test(name)) delete process.env[name];
}

const scratch = mkdtempSync(join(tmpdir(), "nightloom-test-"));
Object.assign(process.env, { HOME: scratch, GIT_CONFIG_NOSYSTEM: "1", LANG: "C.UTF-8" });
// Many tests start Node on our TypeScript, which it would otherwise strip and compile afresh each time.
process.env.NODE_COMPILE_CACHE = join(import.meta.dirname, "../node_modules/.cache/tests");
afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

fc.configureGlobal({ seed: 20261225 });
