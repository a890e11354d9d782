import { cpSync, existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { git, ROOT, scratchFolder, writeFiles } from "@nightloom/testkit";
import { execa } from "execa";
import { inject } from "vitest";

export const LIBRARIES = ["pool-core", "tiering", "admission", "council", "tracer"];

/** Each published package: its manifest, its folder below the checkout, and its tarball. */
export const PUBLISHED = globSync("{packages,apps}/*/package.json", { cwd: ROOT })
  .map((path) => ({ ...JSON.parse(readFileSync(join(ROOT, path), "utf8")), folder: dirname(path) }))
  .filter((manifest) => !manifest.private)
  .map((manifest) => ({
    ...manifest,
    tarball: join(inject("tarballs"), `${manifest.name.slice(1).replace("/", "-")}-${manifest.version}.tgz`),
  }));

/** Installs into an empty project outside the checkout, with the user's own npm settings. Gives the project. */
export async function npmInstall(specs) {
  const cwd = writeFiles(join(scratchFolder(), "my project"), { "package.json": '{ "private": true }' });
  await npm(["install", ...specs], cwd);
  return cwd;
}

/** Runs npm with the user's own settings. */
export function npm(args, cwd, env = {}) {
  return execa("npm", [...args, "--no-audit", "--no-fund", "--prefer-offline"], {
    cwd,
    env: { ...inject("npmEnv"), ...env },
    extendEnv: false,
  });
}

/** Copies the checkout as it is now, without what git ignores. */
export function copyCheckout() {
  const copy = scratchFolder();
  const paths = git(
    ROOT,
    "-c",
    "safe.directory=*",
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  );
  for (const path of paths.split("\0"))
    if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(copy, path));
  return copy;
}
