import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";

type Manifest = { exports?: Record<string, string | { "@nightloom/source"?: string }> };

// Shared by every package. A library builds the sources that its `exports` name, an app its `main.ts`.
const { exports }: Manifest = JSON.parse(readFileSync("package.json", "utf8"));
const sources = Object.values(exports ?? {}).flatMap((target) =>
  typeof target === "string" ? [] : (target["@nightloom/source"] ?? []),
);

export default defineConfig((options) => ({
  entry: exports ? sources : ["src/main.ts"],
  format: "esm",
  target: "node22",
  clean: !options.dts,
  // Without this, `node:sqlite` is rewritten to `sqlite`, which does not exist.
  removeNodeProtocol: false,
}));
