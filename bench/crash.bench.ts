// Kills the built conductor 1,000 times, and holds every night to what is promised of a crash.
// CRASH_KILLS sets another number, and CRASH_SEED the first night's seed.
import { availableParallelism } from "node:os";
import { peer, startGitea } from "@nightloom/testkit";
import {
  brokenPromises,
  createCrashNight,
  dice,
  type IssueKind,
  kill,
  killAtRandom,
  MOMENTS,
  type Point,
} from "@nightloom/testkit/crash";
import { figure, target } from "./report.ts";

const KILLS = Number(process.env.CRASH_KILLS ?? 1000);
const MOST_KILLS_A_NIGHT = 40;
const NIGHTS: IssueKind[][] = [
  ["in-lane", "in-lane", "draws-finding"],
  ["fails-check", "conflicts"],
  ["plain", "draws-finding"],
  ["plain", "stacked", "stacked"],
];

const gitea = peer("gitea");
await using forge = gitea.absent ? undefined : await startGitea();
const began = performance.now();
const kills: string[] = [];
const totals = { nights: 0, hosted: 0, issues: 0, broken: 0 };
let seed = Number(process.env.CRASH_SEED ?? 1);
let unclaimed = KILLS;

async function playNight(seed: number, most: number): Promise<number> {
  await using night = await createCrashNight({
    issues: NIGHTS[seed % NIGHTS.length] ?? [],
    forge: seed % 5 === 0 ? forge : undefined,
    sandbox: Math.floor(seed / NIGHTS.length) % 2 === 0 ? "off" : "auto",
  });
  // Or the kills would be used up before any pull request has to move.
  const top = night.issues.lastIndexOf("stacked") + 1;
  const isTop = ({ moment, issue }: Point): boolean => moment === "before agent" && issue === top;
  if (top > 0) await night.live((point, conductor) => isTop(point) && kill(conductor));
  const early = night.lives.length;
  const roll = dice(seed);
  const own = await killAtRandom(night, roll, most, new Set(MOMENTS.filter(() => roll(2) === 0)));
  await night.finish();
  const broken = await brokenPromises(night);
  if (broken.length > 0) {
    const story = night.lives.map(({ stderr }, at) => `${stderr}--- ${own[at - early] ?? "not killed"}`);
    console.error([`Seed ${seed}:`, ...broken, ...story].join("\n"));
  }
  kills.push(...own);
  totals.nights++;
  totals.hosted += night.hosted ? own.length : 0;
  totals.issues += night.issues.length;
  totals.broken += broken.length;
  return own.length;
}

await Promise.all(
  Array.from({ length: availableParallelism() + 1 }, async () => {
    while (unclaimed > 0) {
      const most = Math.min(unclaimed, MOST_KILLS_A_NIGHT);
      unclaimed -= most;
      const done = await playNight(seed++, most);
      unclaimed += most - done;
    }
  }),
);

const counts = MOMENTS.map((moment) => [moment, kills.filter((kill) => kill === moment).length] as const);
const timed = kills.filter((kill) => kill === "random").length;
figure("kills", `${kills.length}, over ${totals.nights} nights and ${totals.issues} issues`);
figure("of them on Gitea", `${totals.hosted} ${gitea.note}`);
figure("at named moments", counts.map(([moment, count]) => `${moment} ${count}`).join(", "));
figure("at other points", String(kills.length - timed - counts.reduce((sum, [, count]) => sum + count, 0)));
figure("after a random delay", String(timed));
figure("minutes", ((performance.now() - began) / 60_000).toFixed(1));
if (KILLS >= 1000)
  target("kills at the rarest named moment", Math.min(...counts.map(([, count]) => count)), { atLeast: 1 });
target("broken promises", totals.broken, { atMost: 0 });
