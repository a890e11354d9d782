import { expect, test } from "vitest";
import { affectsSetup } from "./manifests.ts";

test.each([
  ["make", true],
  ["npm ci && npm run build:js", true],
  ["sh scripts/build.sh", true],
  ["cc -o sum sum.c", true],
  ["cp -r src/ dist", true],
  ["pip install .", true],
  ["npm ci", false],
  ["pip install -e .", false],
  ["mkdir -p build/out", false],
])("after a change to the code, %s runs again: %s", (command, expected) => {
  expect(affectsSetup("src/sum.c", command)).toBe(expected);
});
