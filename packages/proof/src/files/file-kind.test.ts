import { expect, test } from "vitest";
import { fileKinds } from "./file-kind.ts";

const CONVENTIONS = {
  test: "src/a.test.ts test/parse.js tests/test_a.py pkg/a_test.go tests/cli.rs src/test/java/CartTest.java spec/a_spec.rb Shop.Tests/CartTests.cs test.js t/basic.t test-sum.mjs test_sum.js test-sum.sh a.cy.ts unit_tests/sum.sh",
  support:
    "test/helpers.js tests/conftest.py conftest.py pkg/testdata/a.json test/fixtures/a.js src/__snapshots__/a.snap tests/data.md fixtures/sum.json cli/help.golden tests/common/mod.rs",
  docs: "README.md docs/guide.md docs/board.png LICENSE CHANGELOG.rst src/README.md test/README.md .changeset/a.md",
  manifest: "package.json web/package-lock.json requirements-dev.txt Cargo.lock go.mod",
  source:
    "src/latest.js src/contest.py docs/conf.py docs/page.mdx src/prompt.md AGENTS.md words.txt CMakeLists.txt history.js LICENSE.js Makefile src/Latest.java shop/fixtures/rates.json src/test-runner.js templates/README.md",
};

test.each(Object.entries(CONVENTIONS))("by convention, %s", (kind, paths) => {
  expect(paths.split(" ").filter((path) => fileKinds()(path) !== kind)).toEqual([]);
});

test.each(["checks/**", "checks", "./checks/", "/checks", "*.check.js"])(
  "testFiles: %s replaces the conventions",
  (glob) => {
    const kindOf = fileKinds([glob, "!checks/shipped.check.js"]);
    const paths = ["checks/deep/a.check.js", "checks/shipped.check.js", "test/a.js"];
    expect(paths.map(kindOf)).toEqual(["test", "source", "source"]);
  },
);
