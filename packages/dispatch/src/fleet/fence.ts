// Keeps a conductor that has lost a job from writing to the forge for it.
import type { Forge } from "@nightloom/forge";
import type { Claim } from "@nightloom/store";
import { RunLost } from "../run/outcome.ts";
import type { Tracker, Workplace } from "../site.ts";

/** Whatever is not named as a read counts as a write, so that a new method is fenced from the start. */
const READS = /^(list|get|find|read)[A-Z]|^(checks|remote|defaultBranch)$/;

/** The same workplace, in which each push and each write to a forge first confirms the claim. */
export function fenced(site: Workplace, claim: Claim): Workplace {
  async function confirm(): Promise<void> {
    if (!(await claim.confirm())) throw new RunLost("another conductor has taken it over");
  }

  const fence = (forge: Forge): Forge =>
    new Proxy(forge, {
      get(target, name) {
        const member = Reflect.get(target, name);
        if (typeof member !== "function") return member;
        if (READS.test(String(name))) return member.bind(target);
        return (...args: unknown[]) => confirm().then(() => member.apply(target, args));
      },
    });

  // Repositories that share a tracker must still share one.
  const trackers = new Map<Tracker, Tracker>(
    site.repos.map(({ tracker }) => [tracker, { ...tracker, forge: fence(tracker.forge) }]),
  );
  return {
    ...site,
    repos: site.repos.map((repo) => ({
      ...repo,
      forge: fence(repo.forge),
      tracker: trackers.get(repo.tracker) ?? repo.tracker,
    })),
    async mirror(repo) {
      const mirror = await site.mirror(repo);
      return { ...mirror, push: (target) => confirm().then(() => mirror.push(target)) };
    },
  };
}
