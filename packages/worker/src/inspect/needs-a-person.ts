import type { EntryChange } from "../git/history.ts";
import { SUBMODULE_MODE } from "../git/history.ts";

/** A changed file, with the filter that `.gitattributes` gives it on each side. */
export type FilteredChange = Pick<EntryChange, "path" | "before" | "after"> & {
  oldFilter?: string | undefined;
  filter?: string | undefined;
  /** For an LFS pointer: whether we have what it points to. */
  pointer?: "stored" | "missing" | undefined;
  isEmpty?: boolean | undefined;
};

/** Why a file cannot be pushed unseen: we cannot record it as the repository's own git would, or vouch for it. */
export function whyNeedsAPerson(change: FilteredChange): string | undefined {
  const { path, before, after, oldFilter, filter, pointer, isEmpty } = change;
  if (!after) return undefined;
  if (path === ".gitmodules") return "changes which submodules are cloned, or from where";
  if (path === ".lfsconfig") return "changes where LFS files are sent";
  if (after.mode === SUBMODULE_MODE) {
    return before?.mode === SUBMODULE_MODE
      ? undefined
      : "is a new submodule, whose commit may not be published";
  }
  if (!after.mode.startsWith("100")) return undefined;

  const unknown = [filter, oldFilter].find((name) => name && name !== "lfs");
  if (unknown)
    return `would be pushed as it is, without the filter "${unknown}" that .gitattributes asks for`;
  if (filter !== "lfs" || isEmpty || pointer === "stored") return undefined;
  return pointer ? "points to LFS contents that are not here" : "belongs in Git LFS, but is not stored there";
}
