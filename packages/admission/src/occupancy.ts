import { excerpt } from "./declarations.ts";
import { nameOf, refOf } from "./issue-map.ts";
import { LaneIndex } from "./lane-index.ts";
import type { Hold, JobRef, Occupant } from "./pass.ts";
import { type Pattern, parseEntry, parseFile } from "./pattern.ts";

/** Files that nearly every change touches, and that therefore occupy nothing. */
export const DEFAULT_SHARED_FILES: readonly string[] = [
  "*.lock",
  "*.lockb",
  "*.lockfile",
  "package-lock.json",
  "npm-shrinkwrap.json",
  "pnpm-lock.yaml",
  "packages.lock.json",
  "Package.resolved",
  "go.sum",
  "{CHANGELOG,CHANGES}.{md,rst,txt}",
]
  .map((name) => `**/${name}`)
  .concat("CHANGELOG");

type Kind = "run" | "pull-request" | "admitted" | "queued";
export type TakenPath = { kind: Kind; by: Occupant<JobRef>; path: string; touched: boolean };

const WAITS: Record<Kind, string> = {
  run: "which is under way",
  admitted: "which starts first",
  "pull-request": "whose pull request is not merged yet; merge or close it",
  queued: "which waits for those files and is ahead in the queue",
};

/** Who has which files of one repository. */
export class Occupancy {
  readonly #shared = new LaneIndex<true>();
  readonly #taken = new LaneIndex<TakenPath>();
  readonly #awaited = new LaneIndex<TakenPath>();

  readonly #patterns = new Map<string, Pattern[]>();

  constructor(sharedFiles: readonly string[] = DEFAULT_SHARED_FILES) {
    for (const pattern of sharedFiles.flatMap(parseEntry)) this.#shared.add(pattern, true);
  }

  /** Notes an occupant's files. Those of a `queued` issue are only kept for it. */
  add(kind: Kind, by: Occupant<JobRef>): void {
    const index = kind === "queued" ? this.#awaited : this.#taken;
    for (const path of by.lane ?? [])
      for (const pattern of this.#patternsOf(path)) index.add(pattern, { kind, by, path, touched: false });
    for (const path of by.touched ?? []) {
      const file = parseFile(path);
      if (!this.#isShared(file)) index.add(file, { kind, by, path, touched: true });
    }
  }

  /** The hold on a lane that overlaps what is taken or, failing that, what is kept for another issue. */
  hold(lane: readonly string[], counts: (claim: TakenPath) => boolean): Hold | undefined {
    for (const index of [this.#taken, this.#awaited]) {
      for (const path of lane) {
        for (const pattern of this.#patternsOf(path)) {
          const claim = index.find(pattern, counts);
          if (claim) return laneHold(path, claim);
        }
      }
    }
    return undefined;
  }

  /** Every pull request that has a file of this lane. */
  pullRequestsIn(lane: readonly string[]): Occupant<JobRef>[] {
    const found = new Set<Occupant<JobRef>>();
    const collect = ({ kind, by }: TakenPath): false => {
      if (kind === "pull-request") found.add(by);
      return false;
    };
    for (const pattern of lane.flatMap((path) => this.#patternsOf(path))) this.#taken.find(pattern, collect);
    return [...found];
  }

  /** An entry's patterns that are not shared. A lane is asked about and then added, so they are kept. */
  #patternsOf(entry: string): Pattern[] {
    const patterns =
      this.#patterns.get(entry) ?? parseEntry(entry).filter((pattern) => !this.#isShared(pattern));
    this.#patterns.set(entry, patterns);
    return patterns;
  }

  /** A pattern is shared when its own text, read as a file's name, is: `*.lock` is, and `src/` is not. */
  #isShared({ names, extension }: Pattern): boolean {
    const plain = extension === undefined && names.at(-1) === "**" ? names.slice(0, -1) : names;
    return this.#shared.find({ names: plain.map((name) => name.replace(/[*?]/g, "\0")) }) === true;
  }
}

function laneHold(path: string, { kind, by, path: theirs, touched }: TakenPath): Hold {
  const overlap = path === theirs ? "is" : `overlaps \`${excerpt(theirs)}\`,`;
  const how = touched ? "changed by" : "in the lane of";
  return {
    reason: "lane",
    detail: `\`${excerpt(path)}\` ${overlap} ${how} ${nameOf(by.issue)}, ${WAITS[kind]}.`,
    holder: { kind, ...refOf(by) },
  };
}
