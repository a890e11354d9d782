// Plain JavaScript, since a global install from git builds on whatever Node the user has.
// Bundles the page into dist/page, so that the package needs no other host.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

await build({
  entryPoints: { board: "page/main.tsx" },
  outdir: "dist/page",
  bundle: true,
  conditions: ["@nightloom/source"],
  minify: true,
  format: "esm",
  banner: { js: `/*! Includes Preact.\n${readFileSync("node_modules/preact/LICENSE", "utf8")}*/` },
});
