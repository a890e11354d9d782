import { expect, it } from "vitest";
import { recogniseForge } from "./registry.ts";

it.each([
  ["https://github.com/a/b", "github"],
  ["git@GitHub.com:a/b.git", "github"],
  ["ssh://git@ssh.github.com:443/a/b.git", "github"],
  ["https://github.com.example/a/b", undefined],
  ["https://github.com@git.example/a/b", undefined],
  ["https://git.example/github.com/b", undefined],
  ["./github.com/a/b", undefined],
])("takes %s for %s", (url, kind) => {
  expect(recogniseForge(url)).toBe(kind);
});
