import { cpSync, mkdirSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, writeFiles } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { loadConfig } from "./load-config.ts";
import { noteProject } from "./project-note.ts";

function stage(settings = "repos: [{ url: . }]\n") {
  const [root, HOME] = [scratchFolder(), scratchFolder()];
  const at = (name) => join(root, name);
  const make = (name, text = settings) => writeFiles(at(name), { "nightloom.yaml": text });
  function use(name) {
    const config = loadConfig({ cwd: at(name), env: { HOME } });
    mkdirSync(config.stateDir, { recursive: true });
    noteProject(config);
    return { stateDir: config.stateDir, name: config.repos[0].name };
  }
  make("shop");
  utimesSync(at("shop/nightloom.yaml"), 1000, 1000);
  return { at, make, use, first: use("shop") };
}

test("a renamed project keeps its state folder and its name, also after an edit and a second rename", () => {
  const { at, make, use, first } = stage();
  renameSync(at("shop"), at("store"));
  make("store", "repos:\n  - url: .\n");
  expect(use("store")).toEqual(first);
  renameSync(at("store"), at("market"));
  expect(use("market")).toEqual(first);
});

test("a copy is another project, until the original is gone, as in a move to another disk", () => {
  const { at, use, first } = stage();
  for (const name of ["copy", "moved"])
    cpSync(at("shop"), at(name), { recursive: true, preserveTimestamps: true });
  expect(use("copy")).toMatchObject({ stateDir: expect.stringContaining("copy-"), name: "copy" });
  rmSync(at("shop"), { recursive: true });
  expect(use("moved")).toEqual(first);
});

test("a new project at the old path gets a state folder of its own, and keeps it", () => {
  const { at, make, use, first } = stage();
  renameSync(at("shop"), at("store"));
  use("store");
  make("shop");
  const second = use("shop");
  expect(second.stateDir).not.toBe(first.stateDir);
  expect([use("shop"), use("store")]).toEqual([second, first]);
});

test("a state folder inside the project moves with it, and the repository keeps its name", () => {
  const { at, use } = stage("stateDir: state\nrepos: [{ url: . }]\n");
  renameSync(at("shop"), at("store"));
  expect(use("store")).toEqual({ stateDir: at("store/state"), name: "shop" });
});
