// Where the example's models come from: a scripted provider, or the user's own.
import { readFileSync } from "node:fs";
import { loadConfig } from "@nightloom/config";
import { firstPool } from "@nightloom/refresher";
import { scratchFolder, scrubbedEnv, startProvider } from "@nightloom/testkit";
import { playModels } from "./scripted-models.ts";

export type Models = AsyncDisposable & {
  /** Keys of nightloom.yaml. */
  settings: Record<string, unknown>;
  pool: string;
  env: NodeJS.ProcessEnv;
  /** What the user must know of them. */
  notice: string;
};

const SLOTS = {
  "north/coder-small": 0.25,
  "south/coder": 0.4,
  "east/critic": 1,
  "west/critic": 1,
  "harbor/sage": 3,
};

export async function scriptedModels(): Promise<Models> {
  const provider = await startProvider({ key: "dummy-example-key", reply: playModels });
  const slots = Object.entries(SLOTS).map(([slot, price]) => ({ slot, vendor: slot.split("/")[0], price }));
  return {
    settings: {
      providers: Object.fromEntries(
        slots.map(({ vendor }) => [vendor, { baseUrl: provider.url, apiKeyEnv: "EXAMPLE_KEY" }]),
      ),
      models: Object.fromEntries(
        slots.map(({ slot, vendor, price }) => [
          slot,
          { family: vendor, price: { input: price, output: price * 4 } },
        ]),
      ),
      tiers: [
        { name: "fast", models: ["*/coder*"] },
        { name: "careful", models: ["*/critic"] },
        { name: "deep", models: ["harbor/sage"] },
      ],
      roles: { builder: "fast", reviewer: "careful", chair: "deep" },
      council: { size: 2 },
      // The replies are our own script, so this night alone is safe on a machine with no sandbox.
      sandbox: "auto",
    },
    pool: slots.map(({ slot }) => `${slot} 4\n`).join(""),
    env: scrubbedEnv(scratchFolder(), {
      EXAMPLE_KEY: "dummy-example-key",
      TERM: process.env.NO_COLOR ? "dumb" : (process.env.TERM ?? "dumb"),
    }),
    notice:
      "The models' replies are scripted, over HTTP, and their prices are made up: nothing was charged. The agent (pi), git, the checks, the gateway and the council are real.",
    [Symbol.asyncDispose]: () => provider.close(),
  };
}

/** The models of the configuration that `file` names, or else those of the keys that are set. */
export function liveModels(file: string | undefined): Models {
  const common = {
    env: process.env,
    notice: "These are your own providers, and what is spent is real.",
    [Symbol.asyncDispose]: async () => {},
  };
  if (file) {
    const { providers, models, tiers, roles, council, pool, sandbox } = loadConfig({
      file,
      cwd: process.env.INIT_CWD ?? ".",
      env: process.env,
    });
    return {
      ...common,
      settings: { providers, models, tiers, roles, council, sandbox },
      pool: readFileSync(pool, "utf8"),
    };
  }
  const { text, tiers, roles, providers, keyVariables } = firstPool(process.env);
  if (providers.length === 0) {
    throw new Error(
      `No provider's key is set. Set one of ${keyVariables.join(", ")}, or name your own settings with --config FILE.`,
    );
  }
  return { ...common, settings: { tiers, roles }, pool: text };
}
