import type { Forge, ForgeOptions } from "./forge.ts";

/** Opens a repository on its forge. It loads only that forge's code, and contacts nothing yet. */
export async function openForge(options: ForgeOptions): Promise<Forge> {
  switch (options.kind) {
    case "local":
      return (await import("./local/local-forge.ts")).openLocalForge(options);
    default:
      throw new Error(`the ${options.kind} forge is not built yet`);
  }
}
