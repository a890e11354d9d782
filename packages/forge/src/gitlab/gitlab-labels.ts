import { normalLabel } from "../core/labels.ts";
import type { Api } from "../hosted/api.ts";

/** A scoped label, `priority::high`, means the same as `priority:high`. */
export const labelKey = (name: string): string => normalLabel(name.replaceAll("::", ":"));

/** How the project and its groups spell a label. To GitLab, letter case makes another label. */
export async function spellingsOf(api: Api, label: string): Promise<string[]> {
  const [search] = labelKey(label).split(":");
  const found = await api.list<{ name: string }>("/labels", { search });
  return [...new Set(found.map(({ name }) => name))].filter((name) => labelKey(name) === labelKey(label));
}
