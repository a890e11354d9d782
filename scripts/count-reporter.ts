import type { Reporter, TestModule } from "vitest/node";

/** Names each skipped test, and closes the run with one line of totals that CI reads. */
export default class CountReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[], errors: readonly unknown[]): void {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const inState = (state: string) => tests.filter((test) => test.result().state === state);
    // A bare clone has no outside data sets. Their tests are named, and do not count as skipped.
    const leftOut = inState("skipped").filter(({ fullName }) => fullName.includes("(left out: "));
    const forAll = inState("skipped").filter(({ fullName }) => fullName.includes("(for test:all: "));
    const skipped = inState("skipped").filter((test) => ![...leftOut, ...forAll].includes(test));
    const suites = modules.flatMap((module) => [module, ...module.children.allSuites()]);
    const crashed = suites.filter((suite) => suite.errors().length > 0).length + errors.length;

    if (!process.argv.some((argument) => /^(-t|--testNamePattern)/.test(argument))) {
      for (const test of leftOut) console.log(`not run: ${test.fullName}`);
      for (const test of skipped) console.log(`skipped: ${test.fullName}`);
    }
    if (forAll.length > 0)
      console.log(
        `${forAll.length} more are long, or need a real peer or outside data; "pnpm test:all" runs them too.`,
      );
    const skips = skipped.length > 0 ? `, ${skipped.length} skipped` : "";
    console.log(`${inState("passed").length} passed, ${inState("failed").length + crashed} failed${skips}`);
  }
}
