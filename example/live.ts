// `pnpm test:live [--config FILE] [--repo URL]`: tries what the tests cannot reach, with your own keys and money.
// Each model of the pool answers a streamed tool call in both protocols; then one issue becomes a pull request.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openInstallation } from "@nightloom/cli/installation";
import { QUEUE_LABEL } from "@nightloom/dispatch";
import { type Forge, openForge } from "@nightloom/forge";
import { binPath, createRepository, scratchFolder, writeFiles } from "@nightloom/testkit";
import { execa } from "execa";
import { stringify } from "yaml";
import { TOOL_CALLS } from "./live-tool-calls.ts";
import { liveModels } from "./models.ts";

const MOST_DOLLARS = 2;
const results: boolean[] = [];

async function check(name: string, attempt: () => Promise<string>): Promise<void> {
  try {
    console.log(`ok      ${name}: ${await attempt()}`);
    results.push(true);
  } catch (error) {
    console.log(`FAILED  ${name}: ${error instanceof Error ? error.message : error}`);
    results.push(false);
  }
}

async function checkModels(config: string): Promise<void> {
  const { gateway, pool, close } = await openInstallation({ config });
  const token = crypto.randomUUID();
  const { url } = await gateway.listen({ port: 0, token });
  for (const { model } of pool()) {
    for (const [protocol, call] of Object.entries(TOOL_CALLS))
      await check(`${model} over ${protocol}`, () => call({ url, token, model }));
  }
  await close();
}

/** The repository to work on: one on GitHub that holds no queued issue, or a new one in `folder`. */
async function openRepository(folder: string, url: string | undefined, apiUrl: string | undefined) {
  if (!url) {
    const keys = {
      url: createRepository(join(folder, "repo"), { "README.md": "# Live\n" }),
      issues: join(folder, "issues"),
    };
    mkdirSync(keys.issues);
    return { keys, forge: await openForge({ kind: "local", ...keys, stateDir: join(folder, "forge") }) };
  }
  const token = process.env.GITHUB_TOKEN;
  if (!token)
    throw new Error("--repo needs GITHUB_TOKEN, with write access to contents, issues and pull requests.");
  const forge = await openForge({ kind: "github", url, apiUrl, token });
  const [queued] = (await forge.listQueued(QUEUE_LABEL)).issues;
  if (queued)
    throw new Error(
      `#${queued.number} is queued in ${url} and would be worked on. Use a throwaway repository.`,
    );
  return { keys: { forge: "github", url, apiUrl, tokenEnv: "GITHUB_TOKEN" }, forge };
}

async function checkIssue(folder: string, forge: Forge): Promise<string> {
  const { number } = await forge.createIssue({
    key: crypto.randomUUID(),
    title: "Add a greeting",
    body: "Create the file greeting.txt, with the one line `hello`.\n\nFile lane: `greeting.txt`",
    labels: [QUEUE_LABEL],
  });
  const args = [binPath("conductor"), "run", "--once", "--json"];
  const { stdout } = await execa(process.execPath, args, { cwd: folder, stderr: "inherit", reject: false });
  await forge.closeIssue(number);

  const run = stdout ? JSON.parse(stdout).runs[0] : undefined;
  if (run?.state !== "done")
    throw new Error(run ? `${run.state}: ${run.reason}` : `no run started. ${stdout}`);
  return `${run.pullRequest.url}, verdict ${run.verdict}, $${run.cost.toFixed(4)}`;
}

try {
  const { values } = parseArgs({
    args: process.argv.slice(2).filter((arg) => arg !== "--"),
    options: { config: { type: "string" }, repo: { type: "string" }, "api-url": { type: "string" } },
  });
  const { settings, pool } = liveModels(values.config);
  const folder = scratchFolder();
  const { keys, forge } = await openRepository(folder, values.repo, values["api-url"]);
  const repo = { name: "live", ...keys, chain: "build-test-review", checks: ["grep -x hello greeting.txt"] };
  const limits = { dailySpend: MOST_DOLLARS, runSpend: MOST_DOLLARS };
  writeFiles(folder, {
    "nightloom.yaml": stringify({ stateDir: "state", limits, repos: [repo], ...settings }),
    "pool.txt": pool,
  });

  console.log(`Working in ${folder}, with a budget of $${MOST_DOLLARS}.`);
  await checkModels(join(folder, "nightloom.yaml"));
  await check(`an issue on ${values.repo ?? "the local forge"}`, () => checkIssue(folder, forge));
  const failed = results.filter((passed) => !passed).length;
  console.log(`${results.length - failed} passed, ${failed} failed`);
  if (failed > 0) process.exitCode = 1;
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
