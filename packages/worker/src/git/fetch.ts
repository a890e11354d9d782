import { onlyGained, stampRefs } from "@nightloom/git";
import type { Remote, RemoteGit } from "./remote.ts";
import type { Repository } from "./repository.ts";

const FETCH = [
  "fetch",
  "--prune",
  "--update-shallow",
  "--no-write-fetch-head",
  "--no-auto-gc",
  "--no-recurse-submodules",
];
const REFSPECS = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
// The log of each branch tells `findFork` of forced updates.
const FETCH_SETTINGS = { "core.logAllRefUpdates": "true", "fetch.showForcedUpdates": "true" };
const FETCHES_PER_GC = 200;

/** Fetches into a mirror, one fetch at a time, and lists the branches and tags that it brought. */
export function openFetcher(
  repository: Repository,
  remoteGit: RemoteGit,
  remote: () => Remote | Promise<Remote>,
) {
  const refs = openRefs(repository);
  let lastFetch = Promise.resolve();
  let waitingFetch: Promise<void> | undefined;
  let fetches = 0;
  let fetchedStamp: string | undefined;
  let newBranches = new Map<string, string>();

  async function fetchNow(): Promise<void> {
    waitingFetch = undefined;
    const { url } = await remote();
    const readStamp = () => (url.startsWith("/") ? stampRefs(url) : undefined);
    const stamp = readStamp();
    const [known, pushed] = [fetchedStamp, newBranches];
    newBranches = new Map();
    if (stamp && stamp === known) return;
    fetchedStamp = undefined;
    // Where only our own pushes have changed a repository on this machine, we have all that a fetch would bring.
    if (stamp && known && onlyGained(known, stamp, pushed)) {
      await refs.add(pushed);
      fetchedStamp = stamp;
      return;
    }
    try {
      const options = { settings: FETCH_SETTINGS, runsNoHooks: true };
      const { err } = await remoteGit((url) => [...FETCH, "--", url, ...REFSPECS], options);
      // git says nothing when no ref has moved.
      if (err) refs.forget();
    } catch (error) {
      refs.forget();
      throw error;
    }
    if (readStamp() === stamp) fetchedStamp = stamp;
    if (++fetches % FETCHES_PER_GC === 0) await repository.git(["gc", "--auto", "--quiet"]);
  }

  return {
    list: refs.list,
    /** Hears that a push of ours has made a branch. */
    noteNewBranch: (ref: string, commit: string): void => void newBranches.set(ref, commit),
    fetch(): Promise<void> {
      // Callers share a fetch that has not begun; one that has may be too old for them.
      waitingFetch ??= lastFetch.then(fetchNow, fetchNow);
      lastFetch = waitingFetch;
      return waitingFetch;
    },
  };
}

/** Only a fetch moves branches and tags, so one listing serves until then. */
function openRefs({ git }: Repository) {
  let listing: Promise<Map<string, string>> | undefined;
  const forget = (): void => {
    listing = undefined;
  };
  async function read(): Promise<Map<string, string>> {
    const { out } = await git([
      "for-each-ref",
      "--format=%(refname) %(objectname)",
      "refs/heads",
      "refs/tags",
    ]);
    const lines = out.split("\n").slice(0, -1);
    return new Map(lines.map((line) => line.split(" ") as [string, string]));
  }
  return {
    forget,
    async add(refs: Map<string, string>): Promise<void> {
      const input = [...refs].map(([ref, commit]) => `update ${ref} ${commit}\n`).join("");
      const before = listing;
      await git(["update-ref", "--stdin"], { input }).finally(forget);
      const listed = await before?.catch(() => undefined);
      if (listed) listing = Promise.resolve(new Map([...listed, ...refs]));
    },
    list(): Promise<Map<string, string>> {
      listing ??= read().catch((error: unknown) => {
        forget();
        throw error;
      });
      return listing;
    },
  };
}
