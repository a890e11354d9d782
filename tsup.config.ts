import { copyFileSync, readFileSync } from "node:fs";
import { defineConfig, type Options } from "tsup";

type Manifest = {
  exports?: Record<string, string | { "@nightloom/source"?: string }>;
  imports?: Manifest["exports"];
  dependencies?: Record<string, string>;
};

// Shared by every package. A library builds the sources that its `exports` and `imports` name, an app its `main.ts`.
const { exports, imports, dependencies = {} }: Manifest = JSON.parse(readFileSync("package.json", "utf8"));
const sources = Object.values({ ...exports, ...imports }).flatMap((target) =>
  typeof target === "string" ? [] : (target["@nightloom/source"] ?? []),
);

// Every command loads these two, and one file loads several times as fast as their hundreds.
const bundled = ["commander", "kysely"].filter((name) => name in dependencies);

// Importing a built-in loads all of its lazy parts too, which was a quarter of the time of --help.
const lazyBuiltIns: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "lazy-built-ins",
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path, importer }) =>
      importer.includes("/node_modules/commander/") ? { path, namespace: "lazy" } : undefined,
    );
    build.onLoad({ filter: /^/, namespace: "lazy" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule("${path}");`,
    }));
  },
};

export default defineConfig((options) => ({
  entry: exports ? sources : ["src/main.ts"],
  format: "esm",
  target: "node22",
  clean: !options.dts,
  // Without this, `node:sqlite` is rewritten to `sqlite`, which does not exist.
  removeNodeProtocol: false,
  noExternal: bundled,
  esbuildPlugins: [lazyBuiltIns],
  async onSuccess() {
    for (const name of bundled) copyFileSync(`node_modules/${name}/LICENSE`, `dist/${name}.LICENSE`);
  },
}));
