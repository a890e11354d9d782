// Bundles the types of the five libraries.
import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";
import { sourcesOf } from "./scripts/package-sources.js";

export default defineConfig({
  entry: sourcesOf(JSON.parse(readFileSync("package.json", "utf8"))),
  format: "esm",
  dts: { only: true },
});
