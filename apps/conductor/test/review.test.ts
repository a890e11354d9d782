import { globSync, readFileSync } from "node:fs";
import { councilReply, createNight, git, writeFiles } from "@nightloom/testkit";
import { expect, test } from "vitest";

const AGENT = `cat > /dev/null
if [ $NIGHTLOOM_ISSUE = 2 ]; then echo "run();" | tee api.generated.js > use.js; exit; fi
if grep -q async cart.js; then echo "show(await load());" > page.js; else sed -i "s/^function/async function/" cart.js; fi
echo "Every caller is updated."`;

test("the council reads the commit's other files and the evidence, and what it did not read does not merge", async () => {
  const prompts = [];
  const caller = { file: "page.js", line: 1, severity: "blocker", title: "The caller does not await load" };
  await using night = await createNight({
    files: {
      "cart.js": "function load() {}\n",
      "page.js": "show(load());\n",
      "notes.txt": "Carts are small.\n",
    },
    issues: { 1: {}, 2: {} },
    agent: AGENT,
    repo: { chain: "build-test-review", merge: "auto", ciGraceSeconds: 0 },
    config: { limits: { workers: 1 } },
    reply: ({ prompt }) => {
      prompts.push(prompt);
      const findings = prompt.includes("=== page.js (uses load)") ? [caller] : [];
      return councilReply(prompt, { findings, look: [{ read: "notes.txt" }] });
    },
  });
  git(night.repo, "switch", "--detach");
  const { runs } = await night.json("run", "--drain");
  await night.conductor("run", "--drain");

  expect(prompts[0]).toMatch(/builder claims.*Every caller is updated.*checks said.*true: passed/s);
  expect(prompts.join()).toContain("Carts are small.");
  expect(git(night.repo, "show", "main:page.js")).toBe("show(await load());");
  expect(git(night.repo, "ls-tree", "--name-only", "main")).not.toContain("api.generated.js");
  const { pullRequest } = runs.find(({ issue }) => issue === 2);
  expect(readFileSync(pullRequest.url, "utf8")).toContain("not read by any seat: api.generated.js");
  expect((await night.conductor("status")).stdout).toContain("no reviewer read some of its files");
});

test("a finding that a person marks wrong stays out of the run's next review", async () => {
  const findings = [{ file: "a.txt", line: 1, severity: "blocker", title: "The word is wrong" }];
  await using night = await createNight({
    issues: { 1: {} },
    agent: `cat > $SHARED/brief; echo word > a.txt
if grep -q "The word is wrong" $SHARED/brief && mkdir $SHARED/asked; then echo "NEEDS ANSWER: Is it?"; fi`,
    repo: { chain: "build-test-review" },
    reply: ({ prompt }) => councilReply(prompt, { findings }),
  });
  expect((await night.json("run", "--drain")).runs).toMatchObject([{ state: "blocked" }]);
  const [, id] = /"id":"([0-9a-f]{8})"/.exec(JSON.stringify(await night.json("show", "1")));
  await night.conductor("mark", "1", id, "wrong");
  await night.conductor("unblock", "1");

  const [{ pullRequest }] = (await night.json("run", "--drain")).runs;
  const report = readFileSync(pullRequest.url, "utf8");
  expect(report).toMatch(/ready to merge.*left out 1 finding that a person had marked wrong/s);
  expect(report).not.toContain("The word is wrong");
});

test("a /nightloom comment on a draft retries its run once, and is answered", async () => {
  const fault = { file: "a.txt", line: 1, severity: "blocker", title: "The word is wrong" };
  await using night = await createNight({
    issues: { 1: {} },
    agent: "grep -o 'say zebra' > a.txt && echo 'REPLY 1: It says so.' || echo horse > a.txt",
    repo: { chain: "build-test-review" },
    config: { limits: { attempts: 1 } },
    reply: ({ prompt }) => councilReply(prompt, { findings: prompt.includes("+horse") ? [fault] : [] }),
  });
  const [{ branch, pullRequest }] = (await night.json("run", "--drain")).runs;
  const feedback = pullRequest.url.replace(/\.md$/, ".feedback");
  writeFiles(feedback, { "more.md": "/nightloom say zebra" });

  expect((await night.json("run", "--drain")).runs).toHaveLength(1);
  expect(git(night.repo, "show", `${branch}:a.txt`)).toBe("say zebra");
  expect(readFileSync(pullRequest.url, "utf8")).not.toContain("This is a draft");
  const replies = globSync(`${feedback}/*nightloom*`).map((file) => readFileSync(file, "utf8"));
  expect(replies).toEqual([expect.stringMatching(/Pushed \w{8}\.\n\nIt says so\./)]);
});
