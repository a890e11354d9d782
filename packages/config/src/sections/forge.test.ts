import { expect, it } from "vitest";
import { tokenEnvOf } from "./forge.ts";

it.each([
  [{ url: "https://github.com/a/b" }, "GITHUB_TOKEN"],
  [{ url: "git@github.com:a/b.git" }, "GITHUB_TOKEN"],
  [{ url: "https://github.com/a/b", tokenEnv: "MINE" }, "MINE"],
  [{ url: "https://github.com/a/b", apiUrl: "https://proxy.example" }, undefined],
  [{ url: "http://github.com/a/b" }, undefined],
  [{ url: "https://github.com.example/a/b" }, undefined],
  [{ url: "https://git.example/github.com/b" }, undefined],
])("finds the token of %j in %s", (repo, variable) => {
  expect(tokenEnvOf(repo)).toBe(variable);
});
