import * as fc from "fast-check";
import { expect, test } from "vitest";
import { namedPrograms } from "./named-programs.ts";

test.each([
  ["/x/check.sh /x/data", ["/x/check.sh"]],
  ["cd web && A=1 node --no-warnings '/x/my agent.js' /x/data | tee /x/log", ["/x/my agent.js"]],
  ["true\nexec bash /x/a.sh", ["/x/a.sh"]],
  ["cat /x/secret > /x/out; wc < /x/secret", []],
  ["cat $(pwd) /x/secret", []],
  ["node -e 'read(\"/x/secret\")'", []],
  ['node -e "\n/x/secret\n"', []],
  ["for file in \\\n/x/secret; do cat $file; done", []],
])("%j runs %j", (script, programs) => {
  expect(namedPrograms(["sh", "-c", script])).toEqual(programs);
});

test("no script makes it throw", async () => {
  const script = fc.string({ unit: fc.constantFrom(..."{}$()'\"\\ /a#\n;&") });
  await fc.assert(
    fc.property(script, (text) => Array.isArray(namedPrograms(["sh", "-c", text]))),
    { numRuns: 2000 },
  );
});
