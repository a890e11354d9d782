import {
  chmodSync,
  globSync,
  lstatSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { commitFiles, createRepository, git, scratchFolder, writeFiles } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { openForge } from "../src/index.ts";

const READY = "ready-for-agent";
const BRANCH = "nightloom/1-fix-the-cart";
const issueFile = (title, labels = READY) => `---\ntitle: ${title}\nlabels: [${labels}]\n---\n\nDo it.\n`;
const lines = (changes = {}) =>
  Array.from({ length: 20 }, (_, at) => `${changes[at] ?? `line ${at}`}\n`).join("");

async function setUp({ inside = false, files = {}, branch = "main", base } = {}) {
  const root = join(scratchFolder(), "my projects");
  const url = createRepository(join(root, "the shop"), { "cart.txt": lines() }, branch);
  const issues = writeFiles(join(inside ? url : root, "issues"), {
    "1-cart.md": issueFile("Fix the cart"),
    ...files,
  });
  const stateDir = join(root, "state");
  const open = (more) => openForge({ kind: "local", url, issues, stateDir, base, ...more });
  return { root, url, issues, stateDir, open, forge: await open() };
}

async function withPullRequest() {
  const site = await setUp();
  git(site.url, "switch", "-qc", BRANCH);
  commitFiles(site.url, { "cart.txt": lines({ 10: "fixed" }) });
  const head = commitFiles(site.url, { "new file.txt": "new\n", "logo.bin": "\0\x01" });
  git(site.url, "switch", "-q", "main");
  const pull = await site.forge.upsertPullRequest({
    branch: BRANCH,
    base: "main",
    title: "Fix the cart",
    body: "Closes #1",
  });
  return {
    ...site,
    head,
    pull,
    state: async () => (await (await site.open()).findPullRequest(BRANCH))?.state,
  };
}

const queued = async (forge) => (await forge.listQueued(READY)).issues.map(({ number }) => number);

const everyFile = (root) =>
  globSync(["**", "**/.git/**"], { cwd: root })
    .sort()
    .map((path) => `${path} ${statSync(join(root, path)).mtimeMs}`);

describe("the issues folder", () => {
  it("takes names as people write them, and leaves other files alone", async () => {
    const { forge } = await setUp({
      files: {
        "007-bond.MD": issueFile("Seven"),
        "10.md": issueFile("Ten"),
        "2 with spaces.markdown": issueFile("Two"),
        "3-done.md": `---\ntitle: Done\nlabels: ${READY}\nstate: Closed\n---\n`,
        "4-later.md": issueFile("Later", "idea"),
        "README.md": "# Our issues\n",
        "1-cart.md~": issueFile("Backup"),
        ".#1-cart.md": "lock",
        "archive/5-old.md": issueFile("Old"),
      },
    });
    expect((await forge.listQueued(READY)).broken).toEqual([]);
    expect(await queued(forge)).toEqual([1, 2, 7, 10]);
    expect((await forge.getIssue(3)).state).toBe("closed");
  });

  it("holds each bad file alone, naming the file, the line and the way out", async () => {
    const { forge, issues } = await setUp({
      files: {
        "2-a.md": issueFile("A"),
        "02-b.md": issueFile("B"),
        "3-open.md": `---\ntitle: Open\nlabels: [${READY}\n---\n`,
        "4-typo.md": `---\ntitle: Typo\nlables: [${READY}]\n---\n`,
        "5-comma.md": `---\ntitle: Comma\nlabels: bug ${READY}\n---\n`,
        "6-huge.md": issueFile("Huge") + "x".repeat(2 ** 20),
        "no-number.md": issueFile("Nameless"),
      },
    });
    writeFileSync(join(issues, "7-wide.md"), Buffer.from(`\ufeff${issueFile("Wide")}`, "utf16le"));
    symlinkSync("nowhere", join(issues, "8-link.md"));
    const { broken } = await forge.listQueued(READY);
    expect(await queued(forge)).toEqual([1]);
    expect(broken.map(({ number, message }) => [number, message.replaceAll(`${issues}/`, "")])).toEqual([
      [undefined, expect.stringMatching(/^no-number.md:1: .*rename it/)],
      [2, "02-b.md:1: 2-a.md has the number 2 too; renumber one of them"],
      [3, expect.stringMatching(/^3-open.md:3: .*write labels: \[/)],
      [4, expect.stringMatching(/^4-typo.md:3: .*under "lables"; write labels/)],
      [5, expect.stringMatching(/^5-comma.md:3: .*not a label of its own/)],
      [6, expect.stringMatching(/^6-huge.md:1: .*over 1 MB/)],
      [7, expect.stringMatching(/^7-wide.md:1: .*save the file as UTF-8/)],
      [8, expect.stringMatching(/^8-link.md:1: .*cannot be read/)],
    ]);
    await expect(forge.getIssue(3)).rejects.toMatchObject({ badInput: true });
    expect(await forge.diagnose(READY)).toMatchObject([{ status: "ok" }, { status: "warn" }]);
  });

  it("says so when the folder is missing", async () => {
    const { forge, issues } = await setUp();
    rmSync(issues, { recursive: true });
    await expect(forge.listQueued(READY)).rejects.toThrow(/no issues folder at .*; create it/);
  });

  it("creates and changes nothing when it reads", async () => {
    const { root, url, stateDir, open } = await withPullRequest();
    commitFiles(url, { "other.txt": "moved on\n" });
    rmSync(stateDir, { recursive: true });
    const before = everyFile(root);
    const forge = await open();
    const [pull] = await forge.listOpenPullRequests();
    await Promise.all([
      queued(forge),
      forge.getIssue(1),
      forge.listComments(1),
      forge.readDiff(pull),
      forge.listFeedback(pull),
      forge.diagnose(READY),
    ]);
    expect(everyFile(root)).toEqual(before);
  });
});

it.each([
  ["that the conductor has labelled", true],
  ["of which only the branch is known", false],
])("says so when a new issue takes the number of a merged one %s", async (_, labelled) => {
  const { forge, url, issues } = await withPullRequest();
  if (labelled) await forge.setLabels(1, { add: ["agent:done"] });
  git(url, "merge", "-q", BRANCH);
  expect(await forge.listQueued(READY)).toMatchObject({ issues: [], broken: [] });
  rmSync(join(issues, "1-cart.md"));
  writeFiles(issues, { "1-till.md": issueFile("Open the till") });
  await forge.setLabels(1, { add: ["agent:held"] });
  const message = expect.stringMatching(/1-till.md:1: the number 1 belongs to .*cart.*such as 2/);
  expect(await forge.listQueued(READY)).toMatchObject({ issues: [], broken: [{ number: 1, message }] });
});

it("can read back a comment in which a program printed a NUL", async () => {
  const { forge } = await setUp();
  await forge.upsertComment(1, "status", "a\0b");
  expect(await forge.listComments(1)).toMatchObject([{ body: "a\ufffdb" }]);
});

it("reads an attachment only from the issue's own folder", async () => {
  const { forge, root, issues } = await setUp({ files: { "shots/a b.png": "image" } });
  symlinkSync(join(writeFiles(root, { "other.png": "other" }), "other.png"), join(issues, "link.png"));
  const read = async (url) => (await forge.readAttachment(1, url, 100)).kind;
  const urls = ["shots/a%20b.png", "gone.png", "../other.png", "link.png", "http://127.0.0.1/a.png"];
  expect(await Promise.all(urls.map(read))).toEqual([
    "read",
    "missing",
    "elsewhere",
    "elsewhere",
    "elsewhere",
  ]);
});

describe("labels", () => {
  it("are written through a link, and the file keeps its mode", async () => {
    const { forge, issues, root } = await setUp();
    const target = join(writeFiles(root, { "note.md": issueFile("Linked") }), "note.md");
    chmodSync(target, 0o640);
    symlinkSync(target, join(issues, "2-linked.md"));
    await forge.setLabels(2, { add: ["agent:failed"], remove: [READY] });
    expect(readFileSync(target, "utf8")).toBe(issueFile("Linked", "agent:failed"));
    expect(statSync(target).mode & 0o777).toBe(0o640);
    expect(lstatSync(join(issues, "2-linked.md")).isSymbolicLink()).toBe(true);
  });

  it("stay out of the user's checkout, as do new issues, until the user asks", async () => {
    const { forge, url, issues, open } = await setUp({ inside: true });
    commitFiles(url, {});
    await forge.setLabels(1, { add: ["agent:failed"], remove: [READY] });
    await forge.createIssue({ key: "child", title: "Child", body: "Part" });
    expect(git(url, "status", "--porcelain")).toBe("");
    expect((await (await open()).getIssue(1)).labels).toEqual(["agent:failed"]);
    expect(await queued(forge)).toEqual([]);

    await forge.setLabels(1, { add: [READY, "risk:high"], remove: ["agent:failed"], byUser: true });
    await forge.setLabels(2, { add: [READY], byUser: true });
    expect(readFileSync(join(issues, "1-cart.md"), "utf8")).toBe(
      issueFile("Fix the cart", `${READY}, risk:high`),
    );
    expect((await forge.getIssue(1)).labels).toEqual([READY, "risk:high"]);
    expect(await queued(forge)).toEqual([1, 2]);
  });

  it("are written into a file that git ignores", async () => {
    const { forge, url, issues } = await setUp({ inside: true });
    commitFiles(url, { ".gitignore": "issues/\n" });
    await forge.setLabels(1, { remove: [READY] });
    expect(readFileSync(join(issues, "1-cart.md"), "utf8")).toBe(issueFile("Fix the cart", ""));
  });
});

describe("the default branch", () => {
  it.each(["main", "master", "stable"])("is %s while a feature branch is checked out", async (branch) => {
    const { forge, url } = await setUp({ branch });
    git(url, "switch", "-qc", "a-feature");
    expect(await forge.defaultBranch()).toBe(branch);
  });

  it("follows a bare repository's HEAD, a clone's origin and the base option", async () => {
    const { url, root, open } = await setUp({ branch: "release" });
    git(url, "branch", "main");
    git(root, "clone", "-q", "--bare", url, "bare.git");
    git(root, "clone", "-q", url, "clone");
    git(join(root, "clone"), "switch", "-q", "main");
    for (const more of [{ url: join(root, "bare.git") }, { url: join(root, "clone") }, { base: "release" }]) {
      expect(await (await open(more)).defaultBranch()).toBe("release");
    }
  });

  it("explains a repository that cannot be used", async () => {
    const { root, url, open } = await setUp({ inside: true });
    git(root, "init", "-q", "empty");
    const failure = async (more) => expect(open(more).then((forge) => forge.defaultBranch())).rejects;
    await (await failure({ url: join(root, "empty") })).toThrow(/no commits yet; make a first one/);
    await (await failure({ url: join(root, "gone") })).toThrow(/does not exist/);
    await (await failure({ url: join(url, "issues") })).toThrow(/not a git repository; .*top folder/);
    await (await failure({ base: "next" })).toThrow(/no branch "next"/);
    await (await failure({ url: "http://127.0.0.1:1/acme/shop" })).toThrow(/needs a folder/);
  });
});

describe("a pull request", () => {
  const squash = (url) => {
    git(url, "merge", "--squash", BRANCH);
    git(url, "commit", "-qm", "In my own words");
  };
  const ways = {
    "a merge commit": (url) => git(url, "merge", "--no-edit", BRANCH),
    "a squash": squash,
    "a rebase": (url) => {
      git(url, "rebase", "main", BRANCH);
      git(url, "switch", "-q", "main");
      git(url, "merge", "--ff-only", BRANCH);
    },
    "a squash with a conflict": (url) => {
      commitFiles(url, { "cart.txt": lines({ 10: "mine" }) });
      expect(() => git(url, "merge", "--squash", BRANCH)).toThrow();
      git(writeFiles(url, { "cart.txt": lines({ 10: "both" }) }), "commit", "-qa", "--no-edit");
    },
  };

  it.each(Object.keys(ways))("is merged by %s, also once git has forgotten its branch", async (way) => {
    const { url, forge, state } = await withPullRequest();
    commitFiles(url, { "cart.txt": `first\n${lines({ 8: "near" })}` });
    expect(await state()).toBe("open");
    ways[way](url);
    commitFiles(url, { "cart.txt": "rewritten since\n" });
    expect(await state()).toBe("merged");
    git(url, "branch", "-D", BRANCH);
    git(url, "reflog", "expire", "--expire=now", "--all");
    git(url, "gc", "-q", "--prune=now");
    expect(await state()).toBe("merged");
    expect((await forge.getIssue(1)).state).toBe("closed");
    expect(await queued(forge)).toEqual([]);
  });

  it("stays open when only a part of it was picked, and closes with its branch", async () => {
    const { url, head, state, forge } = await withPullRequest();
    git(url, "cherry-pick", "-x", head);
    expect(await state()).toBe("open");
    git(url, "branch", "-D", BRANCH);
    expect(await state()).toBe("closed");
    expect((await forge.getIssue(1)).state).toBe("open");
  });

  it("is found, and seen to be squashed, after the state folder was lost", async () => {
    const { url, stateDir, open, state, pull } = await withPullRequest();
    expect(readFileSync(pull.url, "utf8")).toBe(
      `# Fix the cart\n\n\`${BRANCH}\` into \`main\`\n\nCloses #1\n`,
    );
    rmSync(stateDir, { recursive: true });
    git(url, "branch", "nightloom/10-another", BRANCH);
    expect(await (await open()).findBranch(1)).toBe(BRANCH);
    expect(await state()).toBe("open");
    squash(url);
    expect(await state()).toBe("merged");
  });

  it("is not merged while any working tree stands on the base", async () => {
    const { url, root, forge, pull, head } = await withPullRequest();
    const refusal = { kind: "refused", reason: "base-checked-out" };
    expect(await forge.merge(pull, { commit: head })).toMatchObject(refusal);
    git(url, "switch", "-qc", "mine");
    git(url, "worktree", "add", "-q", join(root, "second"), "main");
    expect(await forge.merge(pull, { commit: head })).toMatchObject(refusal);
  });

  it.each([
    ["merge", 2],
    ["squash", 1],
  ])("lands by %s on a base that moved, and leaves uncommitted work alone", async (method, parents) => {
    const { url, forge, pull, head, state } = await withPullRequest();
    commitFiles(url, { "other.txt": "moved on\n" });
    git(url, "switch", "-qc", "mine");
    writeFiles(url, { "cart.txt": "my edit\n" });
    expect(await forge.merge(pull, { commit: head, method })).toEqual({ kind: "merged" });
    expect(git(url, "log", "-1", "--format=%p", "main").split(" ")).toHaveLength(parents);
    expect(git(url, "ls-tree", "--name-only", "main")).toBe("cart.txt\nlogo.bin\nnew file.txt\nother.txt");
    expect(git(url, "status", "--porcelain", "--branch")).toBe("## mine\n M cart.txt");
    expect(await state()).toBe("merged");
  });
});

it("names a comment that is not UTF-8, and still writes its own beside it", async () => {
  const { forge, stateDir } = await setUp();
  await forge.upsertComment(1, "status", "Started");
  writeFileSync(join(stateDir, "comments/1/mine.md"), "\ufeffUse cents", "utf16le");
  await forge.upsertComment(1, "status", "Done");
  await expect(forge.listComments(1)).rejects.toThrow(/mine\.md: this is not UTF-8/);
  rmSync(join(stateDir, "comments/1/mine.md"));
  expect(await forge.listComments(1)).toMatchObject([{ body: "Done" }]);
});
