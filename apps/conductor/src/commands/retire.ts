import { setTimeout as sleep } from "node:timers/promises";
import { printable, UsageError } from "@nightloom/cli";
import { type Member, openStore } from "@nightloom/store";
import { identityOf } from "../liveness.ts";
import { type Globals, readConfig } from "../open-site.ts";

export async function retire(
  options: Globals & { wait: boolean },
  machine: string | undefined,
): Promise<void> {
  const config = readConfig(options);
  const { stateDir, database } = config;
  if (!database)
    throw new UsageError(
      'Only a conductor of a fleet retires. On one machine, run "conductor pause", let its runs end, and stop it.',
    );

  const store = await openStore({ stateDir, database });
  try {
    const chosen = choose(await store.roster.live(), machine, identityOf(config).place);
    for (const { id } of chosen) await store.roster.retire(id);
    const name = printable(chosen[0]?.machine ?? "");
    console.error(`The conductor on ${name} finishes the runs that it has, and takes no more.`);
    if (!options.wait) return;

    const isChosen = ({ id }: Member): boolean => chosen.some((member) => member.id === id);
    while ((await store.roster.live()).some(isChosen)) await sleep(500);
    console.log(`The conductor on ${name} has left the fleet.`);
  } finally {
    await store.close();
  }
}

function choose(fleet: Member[], name: string | undefined, here: string): Member[] {
  const chosen = fleet.filter(({ machine, place }) =>
    name ? machine.toLowerCase() === name.toLowerCase() : place === here,
  );
  if (chosen.length > 0) return chosen;
  const names = [...new Set(fleet.map(({ machine }) => machine))].join(", ");
  throw new UsageError(
    names
      ? `No conductor is running ${name ? `on "${name}"` : "here"}. Name one of ${names}.`
      : "No conductor is running.",
  );
}
