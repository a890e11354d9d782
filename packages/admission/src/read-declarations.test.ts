import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readDeclarations } from "./read-declarations.ts";

const read = (body: string, ...comments: string[]) =>
  readDeclarations({ body, comments: comments.map((text) => ({ body: text, trusted: true })) });

describe("a lane line", () => {
  it.each([
    "File lane: `src/a.ts`, `test/`",
    "File-lane=src/a.ts,test/",
    "FILE LANE : src/a.ts test/",
    "file-lane = src/a.ts; test/",
    "File\tlane:\tsrc/a.ts\ttest/\t",
    "\uFEFFFile\u00A0lane：src/a.ts、test/",
    "**File lane:** src/a.ts, test/",
    "**File lane**: src/a.ts, test/",
    "**File lane: src/a.ts, test/**",
    "**File lane: `src/a.ts`, `test/`**",
    "__File lane:__ `src/a.ts` and `test/`.",
    "*File lane:* src/a.ts and test/.",
    "- **File lane:** **`src/a.ts`**, **`test/`**",
    "1. File lane: `src/a.ts` (new), test/",
    "- [x] File lane: \"src/a.ts\", 'test/'",
    "### File lane: [src/a.ts, test/]",
    "- Notes\n    - File lane: src/a.ts, test/, src/a.ts",
    "Intro\r\n\r\nFile lane: `src/a.ts, test/`\r\nMore in docs/b.md\r\n",
    "Intro\rFile lane: src/a.ts:12, test/ <!-- not docs/ -->",
    "File lane: **src/a.ts**, [test/](https://example.com/test)",
    "Use `<!--` or <!-- to open one.\n\nFile lane: src/a.ts, test/",
    "<!--\n```\n-->\nFile lane: src/a.ts, test/",
    "```\ncode\n```\nFile lane: src/a.ts, test/",
    "File lane:\n- src/a.ts\n- test/",
  ])("is read from %j", (body) => {
    expect(read(body)).toMatchObject({ lane: { files: ["src/a.ts", "test/"], at: "body" }, problems: [] });
  });

  const asTyped = [
    "pkg/__init__.py",
    "__tests__/",
    "src/*.ts",
    "**/*.md",
    "src/**",
    "**",
    "*",
    ".",
    "*.test.*",
    "Dockerfile*",
    "app/[id]/page.tsx",
    "app/[...slug]",
    "[id].tsx",
    "(shop)/(cart)",
    "app/(group)",
    "./src/a.ts",
    "src/../lib/a.ts",
    "src\\win\\a.ts",
    "src/{a,b{c,d}}.ts",
    "src/a?.ts",
    ".gitignore",
    "文档/说明.md",
    "__proto__/constructor.js",
  ];
  it.each(asTyped)("keeps %s as typed", (path) => {
    for (const body of [
      `File lane: ${path}`,
      `**File lane:** ${path}`,
      `File lane: \`${path}\``,
      `## Write lane\n- ${path}`,
    ]) {
      expect(read(body).lane?.files, body).toEqual([path]);
    }
    expect(read(`File lane: ${path}, ${path} b/*`).lane?.files).toEqual([path, "b/*"]);
  });

  it("takes any name in backticks, spaces included", () => {
    expect(read("File lane: `My Notes/a b.md`, `Makefile`, ``src``").lane?.files).toEqual([
      "My Notes/a b.md",
      "Makefile",
      "src",
    ]);
  });

  it.each([
    "",
    "File lane: none",
    "File lane: None.",
    "File lane: `none`",
    "File lane: N/A",
    "File lane: *none*",
    "File lane: **to be decided**",
    "File lane: not sure yet... maybe the cart (e.g. its totals)?",
    "File lane: see https://example.com/a/b.",
    "File lane:\nsrc/a.ts",
    "The File lane: src/a.ts is only an example",
    "File lanes are like src/a.ts",
    "`File lane: src/a.ts`",
    "```\nFile lane: src/a.ts\n```",
    "~~~md\n## Write lane\n~~~",
    "````\n```\nFile lane: src/a.ts\n```\n````",
    "```\nFile lane: src/a.ts",
    "- item\n  ```\n  File lane: src/a.ts\n  ```",
    "Text\n\n    File lane: src/a.ts",
    "Text\n\n\tFile lane: src/a.ts",
    "> File lane: src/a.ts",
    "- > File lane: src/a.ts",
    "> ## Write lane\n> - src/a.ts",
    "<!-- File lane: src/a.ts -->",
    "<!--\n\nFile lane: src/a.ts\n\nModel: @deep\n-->",
    "Text <!-- hint:\nFile lane: src/a.ts\n-->",
    "<!--\nFile lane: src/a.ts",
    "<pre>\nFile lane: src/a.ts\n</pre>",
    "<details>\n```\nFile lane: src/a.ts\n```\n</details>",
    "## Write lane ideas\n- src/a.ts",
  ])("finds nothing, and no problem, in %j", (body) => {
    expect(read(body)).toEqual({ problems: [] });
  });

  it.each(["../x.ts", "..", "src/../../x", "/etc/passwd", "/", "~/x.ts", "C:\\x\\a.ts", "..\\x", "{a,..}/x"])(
    "refuses %s, and shows the right form",
    (path) => {
      for (const typed of [path, `\`a.ts\`, \`${path}\``]) {
        const { lane, problems } = read(`Intro\nFile lane: ${typed}`);
        expect(lane).toBeUndefined();
        expect(problems).toEqual([
          { at: "body", line: 2, message: expect.stringMatching(/outside the repository.*File lane: `/) },
        ]);
      }
    },
  );
});

describe("a lane section", () => {
  it.each([
    "## Write lane\n- `src/a.ts`\n- `test/`",
    "# EXACT WRITE LANE #\r\n\r\n1. src/a.ts\r\n2) test/\r\n",
    "### write-lane:\n- [ ] src/a.ts\n- [x] `test/`",
    "**Write lane**\n*\tsrc/a.ts\n\n*\ttest/",
    "Write lane\n----------\n+ src/a.ts, test/",
    "## Write lane\n<!-- one a line -->\n- Code\n  - src/a.ts\n- Tests\n\t- test/",
    "## Write lane\n- src/a.ts,\n  test/",
    "## Write lane\n- `src/a.ts` — add `total` to cart.items, for `/api/cart`\n- test/ (new)",
    "## Write lane\n- `src/a.ts`: add `total`\n- test/ (for `total` and /api/cart)",
    "## Write lane\n- model\n- src/a.ts\n- test/",
    "- Write lane:\n  - src/a.ts\n  - test/\n- See docs/b.md",
    ...[
      "Leave docs/b.md alone\n- docs/c.md",
      "\nLeave alone:\n\n- docs/b.md",
      "## Read only\n- docs/b.md",
      "\n1. Then read docs/b.md",
      "* * *\n- docs/b.md",
      "```\ncode\n```\n- docs/b.md",
      "- Model: acme/large",
    ].map((after) => `## Write lane\n- src/a.ts\n- test/\n${after}`),
  ])("is the run of items in %j", (body) => {
    expect(read(body)).toMatchObject({ lane: { files: ["src/a.ts", "test/"] }, problems: [] });
  });

  it.each([
    "## Write lane",
    "## Write lane\n- none",
    "## Write lane\nsrc/a.ts",
    "## Write lane\nThese:\n- src/a.ts",
    "## Write lane\n\n## Notes\n- src/a.ts",
    "## Write lane\n```\n- src/a.ts\n```",
    "File lane: none\n## Write lane\n- <!-- src/a.ts -->",
  ])("is a problem with no path in it: %j", (body) => {
    expect(read(body)).toEqual({
      problems: [expect.objectContaining({ message: expect.stringContaining("- `src/cart.ts`") })],
    });
  });
});

describe("which lane wins", () => {
  it("takes the line over the section, wherever each stands", () => {
    expect(read("File lane: a.ts\n## Write lane\n- b.ts").lane?.files).toEqual(["a.ts"]);
    expect(read("## Write lane\n\nFile lane: a.ts")).toMatchObject({
      lane: { files: ["a.ts"] },
      problems: [],
    });
  });

  it("takes the latest text, and says where it read it", () => {
    const comments = [
      { body: "File lane: stranger.ts", trusted: false },
      { body: "Instead:\n## Write lane\n- b.ts\n\nThanks", trusted: true },
      { body: "File lane: none", trusted: true },
      { body: "File lane: ../x\nModel: @cheap\nDepends on: #1", trusted: false },
    ];
    expect(readDeclarations({ body: "File lane: a.ts\n**Model:** @deep ", comments })).toEqual({
      lane: { files: ["b.ts"], source: "## Write lane\n- b.ts", at: 1 },
      model: { selector: "@deep", source: "**Model:** @deep", at: "body" },
      problems: [],
    });
  });

  it("lets a comment mend a bad lane, and never falls back from a bad comment", () => {
    expect(read("File lane: ../a.ts", "File lane: a.ts").problems).toEqual([]);
    expect(read("File lane: a.ts", "File lane: ../a.ts")).toEqual({
      problems: [{ at: 0, line: 1, message: expect.stringContaining("Line 1 of comment 1") }],
    });
  });

  it("falls back to the body when comments are unreadable, on record", () => {
    expect(readDeclarations({ body: "File lane: a.ts", comments: { unreadable: "HTTP 502" } })).toMatchObject(
      {
        lane: { files: ["a.ts"] },
        commentsUnread: "HTTP 502",
        problems: [],
      },
    );
  });
});

describe("a model", () => {
  it.each([
    "pool",
    "pool:off",
    "@deep",
    "@deep:high",
    "acme/large:medium",
    "ollama/qwen3:8b",
    "or/meta/l-3.1:free:low",
  ])("can be %s", (selector) => {
    for (const body of [
      `Model: ${selector}`,
      `- **MODEL:** \`${selector}\`.`,
      `**Model: ${selector}**\r\n`,
    ]) {
      expect(read(body).model?.selector, body).toBe(selector);
    }
  });

  it.each([
    "none",
    "n/a",
    "constructor",
    "gpt-5",
    "use acme/large please",
    "acme/large acme/small",
    "@deep, @fast",
    "--model=acme/large",
    "-m/x",
    "acme/large --fast",
    'load("acme/large")',
    '"acme/large",',
    "https://example.com/a",
    "acme/",
    "@",
    "\n- acme/large",
  ])("is not declared by %j", (value) => {
    expect(read(`Model: ${value}`)).toEqual({ problems: [] });
  });

  it("is a problem when it matches nothing, until a comment mends it", () => {
    const matches = (selector: string) => selector === "@deep";
    const body = "Model: acme/lrage";
    expect(readDeclarations({ body, comments: [] }, { matches })).toEqual({
      problems: [{ at: "body", line: 1, message: expect.stringMatching(/acme\/lrage.*Model: @TIER/) }],
    });
    const comments = [{ body: "Model: @deep", trusted: true }];
    expect(readDeclarations({ body, comments }, { matches }).problems).toEqual([]);
  });

  it("is a problem with an unknown thinking level", () => {
    expect(read("Model: @deep:hard").problems[0]?.message).toContain(
      ":off, :minimal, :low, :medium, :high or :xhigh",
    );
  });
});

describe("dependencies and the parent", () => {
  it.each([
    "Depends on: #12, #13",
    "**depends-on:** 12 and 13",
    "Depends on #12 (the v2 API) and #13.",
    "Depends on: #12\nDepends on: [#13](https://example.com/o/r/issues/13)",
    "## Depends on\n- #12\n- [ ] #13 the other one",
  ])("are read from %j", (body) => {
    expect(read(body)).toMatchObject({ dependsOn: { issues: [12, 13] }, problems: [] });
  });

  it("are not read from prose", () => {
    expect(read("Depends on: Node 22\nParent: the #1a2b3c box\nParent of #3")).toEqual({ problems: [] });
  });

  it("are replaced or undone by a comment", () => {
    expect(read("Depends on: #1\nParent: #9", "Depends on: #2")).toMatchObject({
      dependsOn: { issues: [2], at: 0 },
      parent: { issue: 9, at: "body" },
    });
    expect(read("Depends on: #1\nParent: 9", "Depends on: none\nParent: none")).toEqual({ problems: [] });
  });

  it.each(["Depends on: other/repo#12", "Depends on: #0", "Parent: #1, #2"])("cannot be %j", (body) => {
    expect(read(body).problems).toHaveLength(1);
  });
});

it("reads any text the same with every kind of line end, into plain JSON", async () => {
  const piece = fc.constantFrom(
    ..."File lane:|## Write lane|Model:|Parent:|- |> |```|`|<!--|-->|**|a/b.ts|../|@x|#1|(|{|,| |\t|\n|\n".split(
      "|",
    ),
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
      const body = pieces.join("");
      expect(JSON.parse(JSON.stringify(read(body.replaceAll("\n", "\r\n"))))).toEqual(read(body));
    }),
  );
});

it.each(["## Write lane (strict)", "**Exact write lane (only these):**", "## Write lane 👨‍🔧 ✅"])(
  "reads the list under %j",
  (heading) => {
    expect(read(`${heading}\n- src/a.ts`).lane?.files).toEqual(["src/a.ts"]);
  },
);

it("ends a list at a key that stands alone, so that no line is read for two keys", () => {
  expect(read("Write lane\n- a.ts\n  Depends on\n- #4 in b.ts")).toMatchObject({
    lane: { files: ["a.ts"] },
    dependsOn: { issues: [4] },
  });
});
