// Builds the package in the current folder: a library's sources that its `exports` and `imports` name, or an app's
// `main.ts`. Plain JavaScript, since a global install from git builds on whatever Node the user has.
import { copyFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { isBuiltin } from "node:module";
import { build } from "esbuild";
import { sourcesOf } from "./package-sources.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

// Most commands load these, and one file loads several times as fast as their hundreds.
const MANY_FILES = [
  "commander",
  "diff",
  "execa",
  "fast-xml-builder",
  "fast-xml-parser",
  "kysely",
  "picomatch",
  "smol-toml",
  "yaml",
];

// Importing a built-in loads all of its lazy parts too, which for node:http is a whole HTTP client.
const lazyBuiltIns = {
  name: "lazy-built-ins",
  setup(build) {
    build.onResolve({ filter: /^[a-z_:/]+$/ }, ({ path, importer, kind }) => {
      const isLazy = importer.includes("/node_modules/") ? isBuiltin(path) : /^node:https?$/.test(path);
      return isLazy && kind !== "dynamic-import" ? { path, namespace: "lazy" } : undefined;
    });
    build.onLoad({ filter: /^/, namespace: "lazy" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule("${path}");`,
    }));
  },
};

/** The folder of each package that has been bundled, by its name. */
const bundled = new Map();
const noteBundled = {
  name: "note-bundled",
  setup(build) {
    build.onLoad({ filter: /\/node_modules\// }, ({ path }) => {
      const [folder = "", name = ""] = /^.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path) ?? [];
      bundled.set(name.replace("/", "+"), folder);
      return undefined;
    });
  },
};

rmSync("dist", { recursive: true, force: true });
const needed = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
await build({
  entryPoints: sourcesOf(manifest),
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node22",
  mainFields: ["module", "main"],
  external: needed.filter((name) => !MANY_FILES.includes(name)),
  plugins: [lazyBuiltIns, noteBundled],
});

for (const [name, folder] of bundled) {
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  // With no such file, the manifest names the licence and the author.
  copyFileSync(`${folder}/${licence ?? "package.json"}`, `dist/${name}.LICENSE`);
}
