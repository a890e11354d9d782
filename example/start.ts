// `pnpm start`: one small night, with the real bins on a real repository.
import { cpSync } from "node:fs";
import { join, relative } from "node:path";
import { parseArgs, styleText } from "node:util";
import { binPath, createRepository, git, scratchFolder, writeFiles } from "@nightloom/testkit";
import { execa } from "execa";
import { stringify } from "yaml";
import { liveModels, type Models, scriptedModels } from "./models.ts";

type Status = {
  runs: { issue: number; state: string; branch: string; cost: number; pullRequest?: { url: string } }[];
};

const CHECK = "node --test";

function heading(text: string): void {
  console.log(`\n${styleText("bold", `== ${text}`)}`);
}

function layOut({ settings, pool }: Models): string {
  const folder = scratchFolder();
  for (const part of ["shop", "issues"])
    cpSync(join(import.meta.dirname, part), join(folder, part), { recursive: true });
  createRepository(join(folder, "shop"), {});
  const config = {
    stateDir: "state",
    limits: { dailySpend: 6, runSpend: 2 },
    repos: [{ name: "shop", url: "shop", checks: [CHECK] }],
    ...settings,
  };
  return writeFiles(folder, { "nightloom.yaml": stringify(config), "pool.txt": pool });
}

async function playNight(models: Models): Promise<void> {
  const folder = layOut(models);
  const shop = join(folder, "shop");
  const bin = binPath("conductor");
  const node = execa({ cwd: folder, env: models.env, extendEnv: false, reject: false });
  const status = async (): Promise<Status> =>
    JSON.parse((await node(process.execPath, [bin, "status", "--json"])).stdout);
  const conductor = async (...args: string[]): Promise<void> => {
    console.log(styleText("dim", `$ conductor ${args.join(" ")}`));
    await node(process.execPath, [bin, ...args], { stdio: "inherit" });
  };

  console.log(`A small shop with three bugs and three labelled issues is in ${folder}.\n${models.notice}`);
  heading("Evening: what would start. Issues 1 and 2 share a lane");
  await conductor("plan");
  heading("Night");
  await conductor("run", "--drain", "--verbose");

  const first = (await status()).runs.find(({ issue, state }) => issue === 1 && state === "done");
  if (first) {
    heading(`Morning: merging ${first.branch}, as you would, frees the lane for issue 2`);
    git(shop, "merge", "--no-edit", first.branch);
    await conductor("run", "--drain", "--verbose");
  }

  heading("The result");
  await conductor("status");
  const { runs } = await status();
  const command = `node ${relative(process.env.INIT_CWD ?? ".", bin)}`;
  console.log(`\nBranches in ${shop}:`);
  for (const { branch, pullRequest } of runs)
    if (pullRequest) console.log(`  ${branch}\n    report: ${pullRequest.url}`);
  console.log(`Cost: $${runs.reduce((sum, { cost }) => sum + cost, 0).toFixed(4)}. ${models.notice}`);
  console.log(
    `\nNext, see this night on the board:\n  ${command} board --config ${join(folder, "nightloom.yaml")}`,
  );
  console.log(`Or, in a repository of your own:\n  node ${bin} init`);
  if (runs.filter(({ state }) => state === "done").length < 3) process.exitCode = 1;
}

try {
  const { values } = parseArgs({
    args: process.argv.slice(2).filter((arg) => arg !== "--"),
    options: { live: { type: "boolean" }, config: { type: "string" } },
  });
  await using models = values.live ? liveModels(values.config) : await scriptedModels();
  await playNight(models);
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
