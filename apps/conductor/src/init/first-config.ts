import { HOSTED_KINDS } from "@nightloom/forge";
import type { FirstPool } from "@nightloom/refresher";
import { stringify } from "yaml";
import type { ForgeChoice } from "./choose-forge.ts";
import type { Commands } from "./commands.ts";

/** What `init` has found out, or been told. */
export type Answers = Commands & {
  name: string;
  /** The repository, from the configuration's folder. */
  folder: string;
  place: ForgeChoice;
  dailySpend: number;
};

const inline = (value: unknown): string => stringify(value, { collectionStyle: "flow", lineWidth: 0 }).trim();

/** The text of a first `nightloom.yaml`. `pool` is left out when the user has a pool file of their own. */
export function firstConfig(
  { name, folder, place, setup, checks, quality = [], testReport, dailySpend }: Answers,
  pool: FirstPool | undefined,
): string {
  const forge =
    place.forge !== "local"
      ? [`forge: ${place.forge}`, `url: ${inline(place.url)}`, `tokenEnv: ${place.tokenEnv}`]
      : [
          `forge: local # or ${HOSTED_KINDS.join(" or ")}, with the clone URL and a tokenEnv`,
          `url: ${inline(folder)}`,
          "issues: ./issues # NUMBER-any-name.md, with title and labels in front matter",
        ];
  const repo = [
    ...forge,
    setup ? `setup: ${inline(setup)}` : "# setup: COMMAND # makes a fresh clone ready",
    checks
      ? `checks: ${inline([checks])} # must pass before the review`
      : "# checks: [COMMAND] # must pass before the review",
    ...(testReport ? [`testReport: ${inline(testReport)} # the JUnit XML that the checks write`] : []),
    quality.length > 0
      ? `quality: ${inline(quality)} # the linter, formatter and type checker`
      : "# quality: [COMMAND] # the linter, formatter and type checker",
    "stack: 3 # up to 3 pull requests on top of each other, so that a chain of issues waits for no merge",
  ];
  const ladder = pool?.roles && [
    "",
    `# Weakest first, by a ranking of ${pool.rankedOn}. Each model is a slot in pool.txt.`,
    "tiers:",
    ...pool.tiers.map((tier) => `  - ${inline(tier)}`),
    "roles:",
    ...Object.entries(pool.roles).map(([role, tier]) => `  ${role}: ${inline(tier)}`),
  ];
  return [
    "# Every key is optional. Keys and tokens come from the environment, never from this file.",
    "repos:",
    `  - name: ${inline(name)}`,
    ...repo.map((line) => `    ${line}`),
    "",
    "limits:",
    "  workers: 2",
    `  dailySpend: ${dailySpend} # US$ in any 24 hours`,
    `  runSpend: ${Math.min(5, dailySpend)} # US$ for one issue`,
    ...(ladder ?? []),
    "",
    "refresh: auto # the daemon keeps pool.txt true",
    "",
  ].join("\n");
}
