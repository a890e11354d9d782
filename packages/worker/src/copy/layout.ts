import { hash } from "node:crypto";
import { join } from "node:path";

/** The parts of a working copy's folder. Commands can reach only `work`, `home` and `agent`. */
export function layoutOf(folder: string) {
  return {
    folder,
    work: join(folder, "work"),
    /** The scratch home, with the run's own package caches. */
    home: join(folder, "home"),
    /** The agent's copy of `home` between its turns, and where `home` waits during one. */
    agentHome: join(folder, "agent-home"),
    checksHome: join(folder, "checks-home"),
    /** The agent's settings and conversations. */
    agent: join(folder, "agent"),
    record: join(folder, "record.json"),
    conversation: join(folder, "conversation.json"),
    index: join(folder, "index"),
    exclude: join(folder, "exclude"),
    refs: join(folder, "refs"),
    aside: join(folder, "aside"),
    /** What is in no commit, while it is out of `work`. */
    uncommitted: join(folder, "uncommitted"),
    turnStart: join(folder, "turn-start"),
    /** Is there until the first command that is not trusted, which may leave code anywhere that it can write. */
    untouched: join(folder, "untouched"),
    /** Names the folder in which `setup` ran, for a copy that the sandbox must show there. */
    shownAs: join(folder, "shown-as"),
    input: join(folder, "input"),
    /** Begins the name of a variable in every process that is started for this copy. */
    mark: `NIGHTLOOM_COPY_${hash("sha256", folder).slice(0, 16)}`,
  };
}

export type Layout = ReturnType<typeof layoutOf>;
