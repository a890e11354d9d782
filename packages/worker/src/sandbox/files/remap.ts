// A copy of a warm working copy is shown at the path where `setup` ran, which tools may have recorded.
import { isWithin } from "../../process/paths.ts";
import type { View } from "./view.ts";

/** Folders of the machine, and the paths at which a command sees them. */
export type Remapping = { source: string; path: string }[];

/** Each folder's own path is left as a link, so that both names work. */
export function remap({ mounts, links }: View, folders: Remapping): View {
  return {
    mounts: mounts.map((mount) => {
      const moved = folders.find(({ source }) => isWithin(mount.path, source));
      if (!moved) return mount;
      return { ...mount, source: mount.path, path: moved.path + mount.path.slice(moved.source.length) };
    }),
    links: [...links, ...folders.map(({ source, path }) => ({ path: source, target: path }))],
  };
}
