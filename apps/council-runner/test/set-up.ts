import {
  councilReply,
  councilStage,
  runBin,
  scratchFolder,
  startProvider,
  writeFiles,
} from "@nightloom/testkit";
import { onTestFinished } from "vitest";

export const DIFF = `diff --git a/cart.js b/cart.js
--- a/cart.js
+++ b/cart.js
@@ -1,3 +1,3 @@
 export function total(items) {
-  return items.reduce((sum, item) => sum + item.price, 0);
+  return items.reduce((sum, item) => sum + item.price);
 }
`;

export const FAULT = {
  file: "cart.js",
  line: 2,
  severity: "blocker",
  title: "The total starts from an item, not from 0",
  evidence: "An empty cart throws a TypeError.",
} as const;

/** The model `one` finds the fault, and everyone agrees. */
export const findsFault = ({ model, prompt }) =>
  councilReply(prompt, { findings: model === "one" ? [FAULT] : [] });

const VENDORS = { one: "acme", two: "bolt", three: "core", four: "dune" };

/** A folder with a configuration and a pool of four families, all served by one scripted provider. */
export async function setUp({ reply = findsFault, config = "", folder = scratchFolder() } = {}) {
  const provider = await startProvider({ reply });
  onTestFinished(() => provider.close());
  const each = (line) => Object.entries(VENDORS).map(line).join("\n");
  writeFiles(folder, {
    "nightloom.yaml": `stateDir: ./state
providers:
${each(([, vendor]) => `  ${vendor}: { baseUrl: "${provider.url}", api: openai }`)}
models:
${each(([model, vendor]) => `  ${vendor}/${model}: { family: ${vendor}, price: { input: 1, output: 5 } }`)}
${config}`,
    "pool.txt": each(([model, vendor]) => `${vendor}/${model}`),
    "change.diff": DIFF,
  });
  return {
    folder,
    provider,
    council: (args, options = {}) => runBin("council", args, { cwd: folder, ...options }),
    stages: () => provider.requests.map(({ prompt }) => councilStage(prompt)),
  };
}
