import * as fc from "fast-check";
import picomatch from "picomatch";
import { describe, expect, it } from "vitest";
import { findOverlap, lanesOverlap, pathInLane } from "./lanes.ts";

const bothWays = (a: string, b: string) => [lanesOverlap([a], [b]), lanesOverlap([b], [a])];

describe("lanes", () => {
  it.each([
    ["src/a.ts", "./src//a.ts"],
    ["src/a.ts", "src\\a.ts"],
    ["src/a.ts", "lib/../src/a.ts"],
    ["README.md", "readme.md"],
    ["caf\u00e9.md", "cafe\u0301.md"],
    ["src", "src/deep/a.ts"],
    ["src/", "src"],
    [".", "src/a.ts"],
    ["**", ".env"],
    ["src/**", "src/.hidden/a.ts"],
    ["docs/**/*.md", "docs/a.md"],
    ["**/*.md", "src/cart"],
    ["**/*.conf", "etc/conf.d"],
    ["**/*.cs", "Shop.Tests"],
    ["src/*.ts", "*/cart.*"],
    ["src/a*", "src/*b"],
    ["src/**/test/*.ts", "**/cart/**"],
    ["src/?.ts", "src/a.ts"],
    ["src/**.ts", "src/deep/a.ts"],
    ["src/*.{ts,js}", "src/{a,{b,c}}.js"],
    ["src/v{1..3}.ts", "src/v2.ts"],
    ["packages/*", "packages/cart/src/a.ts"],
    ["vendor/chart.js", "vendor/chart.js/src/a.ts"],
    ["vendor/chart.js/", "**/*.md"],
    ["app/[id]/page.tsx", "app/*/page.tsx"],
    ["app/[id]", "app/\\[id\\]/page.tsx"],
    ["app/(shop)/**", "app\\(shop)\\[id]\\page.tsx"],
    ["constructor", "constructor/__proto__"],
    [`src/${"{a,b}".repeat(40)}.ts`, `src/${"ab".repeat(20)}.ts`],
    ["../elsewhere", "src/a.ts"],
  ])("%s overlaps %s", (a, b) => {
    expect(bothWays(a, b)).toEqual([true, true]);
  });

  it.each([
    ["src/a.ts", "src/b.ts"],
    ["src/a.ts", "src/a.tsx"],
    ["src/cart", "src/cart.ts"],
    ["src/cart", "src/cart-old/a.ts"],
    ["src/*.ts", "src/deep/a.ts"],
    ["src/*.ts", "src/*.js"],
    ["src/a*.ts", "src/b*.ts"],
    ["src/?.ts", "src/ab.ts"],
    ["**/*.md", "src/a.ts"],
    ["**/*.md", "src/**/*.ts"],
    ["**/*.foo", "**/*.bar"],
    ["*.md", "docs/a.md"],
    ["src/*/index.ts", "src/a.ts"],
    ["src/{a,b}/**", "src/{c,d}/**"],
    ["app/[id]/page.tsx", "app/i/page.tsx"],
    ["app/[id]/**", "app/[slug]/**"],
    ["app/(shop)/*", "app/shop/a.ts"],
    ["constructor", "toString"],
    ["", "src/a.ts"],
  ])("%s does not overlap %s", (a, b) => {
    expect(bothWays(a, b)).toEqual([false, false]);
  });

  it("finds no overlap with an empty lane", () => {
    expect(lanesOverlap([], ["**"])).toBe(false);
  });

  it("names where a lane touches sensitive globs", () => {
    const sensitive = ["**/*.sql", "src/auth/**"];
    expect(findOverlap(["README.md", "src/*/login.ts"], sensitive)).toEqual([
      "src/*/login.ts",
      "src/auth/**",
    ]);
    expect(findOverlap(["src/cart.ts"], sensitive)).toBeUndefined();
  });

  it("takes a real file for neither a folder nor a glob", () => {
    expect(pathInLane("src/Makefile", ["src"])).toBe(true);
    expect(pathInLane("src/Makefile", ["**/*.md"])).toBe(false);
    expect(pathInLane("**", ["src/a.ts"])).toBe(false);
    expect(pathInLane("src/{a,b}.ts", ["src/a.ts"])).toBe(false);
  });
});

describe("against real matching", () => {
  // Every path that the globs below could need as a witness of their overlap.
  const folders = (depth: number): string[] =>
    depth === 0
      ? [""]
      : ["", ...folders(depth - 1).flatMap((at) => ["a/", "b/", "ab/"].map((name) => name + at))];
  const paths = folders(4).flatMap((at) =>
    ["a.ts", "b.ts", "ab.ts", "a.md", "b.md", "ab.md"].map((name) => at + name),
  );

  const entry = fc
    .tuple(
      fc.array(fc.constantFrom("a", "b", "ab", "*", "**", "a*", "*b", "?", "{a,b}"), { maxLength: 2 }),
      fc.constantFrom(
        "a.ts",
        "ab.md",
        "*.ts",
        "*.md",
        "a*.ts",
        "*b.md",
        "?.ts",
        "*.{ts,md}",
        "**",
        "a/",
        "b",
      ),
    )
    .map(([names, last]) => [...names, last].join("/"));
  const known = new Map<string, Set<string>>();
  function filesIn(glob: string): Set<string> {
    const isMatch = picomatch(
      /(^|\/)(a\/|b)$/.test(glob) ? `${glob.replace(/\/$/, "")}/**/*` : glob.replace(/\*\*$/, "**/*"),
    );
    return (
      known.get(glob) ??
      (known.set(glob, new Set(paths.filter((path) => isMatch(path)))).get(glob) as Set<string>)
    );
  }
  const share = (a: string, b: string) => [...filesIn(a)].some((path) => filesIn(b).has(path));

  it("never misses a file that two lanes share", async () => {
    const lane = fc.array(entry, { maxLength: 3 });
    await fc.assert(
      fc.property(lane, lane, (a, b) => lanesOverlap(a, b) || !a.some((x) => b.some((y) => share(x, y)))),
      { numRuns: 2000 },
    );
  });

  it("is exact for globs of files", async () => {
    const files = entry.filter((glob) => glob.includes("."));
    await fc.assert(
      fc.property(files, files, (a, b) => lanesOverlap([a], [b]) === share(a, b)),
      { numRuns: 2000 },
    );
  });

  it("finds every file that a glob matches in its lane", async () => {
    await fc.assert(
      fc.property(entry, (glob) => [...filesIn(glob)].every((path) => pathInLane(path, [glob]))),
      { numRuns: 50 },
    );
  });
});
