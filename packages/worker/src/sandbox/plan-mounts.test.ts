import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isWithin } from "../process/paths.ts";
import { accessTo, planMounts } from "./plan-mounts.ts";

const path = fc
  .array(fc.constantFrom("a", "ab", "b"), { minLength: 1, maxLength: 3 })
  .map((parts) => `/${parts.join("/")}`);
const rule = fc.record({ path, access: fc.constantFrom("none", "read", "write", "scratch") });

test("the deepest rule decides, and of two for one path the later", async () => {
  await fc.assert(
    fc.property(fc.array(rule), path, (rules, target) => {
      const above = rules
        .filter((one) => isWithin(target, one.path))
        .toSorted((a, b) => a.path.length - b.path.length);
      expect(accessTo(target, planMounts(rules))).toBe(above.at(-1)?.access ?? "none");
    }),
  );
});
