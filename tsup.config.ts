import { copyFileSync, readFileSync } from "node:fs";
import { defineConfig } from "tsup";

type Manifest = {
  exports?: Record<string, string | { "@nightloom/source"?: string }>;
  dependencies?: Record<string, string>;
};

// Shared by every package. A library builds the sources that its `exports` name, an app its `main.ts`.
const { exports, dependencies = {} }: Manifest = JSON.parse(readFileSync("package.json", "utf8"));
const sources = Object.values(exports ?? {}).flatMap((target) =>
  typeof target === "string" ? [] : (target["@nightloom/source"] ?? []),
);

// Every command opens the store, and kysely's 300 files load several times as slowly as one bundle of them.
const bundled = ["kysely"].filter((name) => name in dependencies);

export default defineConfig((options) => ({
  entry: exports ? sources : ["src/main.ts"],
  format: "esm",
  target: "node22",
  clean: !options.dts,
  // Without this, `node:sqlite` is rewritten to `sqlite`, which does not exist.
  removeNodeProtocol: false,
  noExternal: bundled,
  async onSuccess() {
    for (const name of bundled) copyFileSync(`node_modules/${name}/LICENSE`, `dist/${name}.LICENSE`);
  },
}));
