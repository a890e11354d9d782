import * as fc from "fast-check";
import { expect, it } from "vitest";
import { defuse } from "./defuse.ts";

it.each([
  ["cc @octocat, (@acme/team) and &#64;eve", "cc @|octocat, (@|acme/team) and &#64;|eve"],
  ["Fixes #3, CLOSED: acme/shop#4, **resolves** GH-5", "F|ixes #3, C|LOSED: acme/shop#4, **r|esolves** GH-5"],
  ["close https://host/a/b/issues/6 and reopens !7", "c|lose https://host/a/b/issues/6 and r|eopens !7"],
  ["Fixing issue #3 implements #4", "F|ixing issue #3 i|mplements #4"],
  ["a [skip ci] [CI SKIP] [no ci] [skip actions]", "a [s|kip ci] [CI S|KIP] [n|o ci] [s|kip actions]"],
  ["[ci-skip] [skip azure-pipelines] ***NO_CI***", "[ci-s|kip] [s|kip azure-pipelines] ***N|O_CI***"],
  ["fixup! a\n\nskip-checks:true\nCo-authored-by: A", "f|ixup! a\n\ns|kip-checks:true\nC|o-authored-by: A"],
  ["We skip ci in rows[skip] [no idea why]", "We skip ci in rows[skip] [no idea why]"],
  ["<!-- nightloom:comment status -->", "<|!-- nightloom:comment status -->"],
  ["This fixes the sum, see #3; write to a@b.example", "This fixes the sum, see #3; write to a@b.example"],
])("defuses %j", (text, marked) => {
  expect(defuse(text)).toBe(marked.replaceAll("|", "\u2060"));
});

it("changes nothing that shows, and nothing the second time", async () => {
  const texts = fc
    .array(fc.constantFrom("@", "a", " ", "fix", "closes", "#1", "<!--", "\n", "[", "skip", "]"))
    .map((parts) => parts.join(""));
  await fc.assert(
    fc.property(
      texts,
      (text) => defuse(text).replaceAll("\u2060", "") === text && defuse(defuse(text)) === defuse(text),
    ),
  );
});
