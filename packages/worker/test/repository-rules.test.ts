import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { commitFiles, createRepository, git, scratchFolder, writeFiles } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { findObstacle, openMirror } from "../src/index.ts";
import { fixture } from "./fixture.ts";

const branch = "nightloom/7-cart";

describe("a repository on this machine", () => {
  const origin = createRepository(scratchFolder(), { "a.txt": "old\n" });
  commitFiles(origin, { "a.txt": "new\n" });
  git(origin, "config", "uploadpack.allowFilter", "true");

  async function deliver(make) {
    const url = join(scratchFolder(), "clone");
    make(url);
    const env = { PATH: process.env.PATH, HOME: scratchFolder(), GIT_CONFIG_NOSYSTEM: "1" };
    const mirror = await openMirror({ folder: `${url}.mirror`, remote: () => ({ url }), env });
    await mirror.fetch();
    const base = await mirror.resolve("refs/heads/main");
    const commit = await mirror.commit({ treeOf: base, parents: [base], message: "Work" });
    await mirror.push({ commit, branch });
    return git(url, "show", `${branch}:a.txt`);
  }
  const clone = (flags) => (url) => git(origin, "clone", ...flags, `file://${origin}`, url);

  it.each([
    "--bare",
    "--mirror",
    "--depth=1",
    "--sparse",
    "--no-checkout",
    "--single-branch",
    `--reference=${origin}`,
    `--separate-git-dir=${join(scratchFolder(), "git")}`,
  ])("works when cloned in way %#", async (flag) => {
    expect(await deliver(clone([flag]))).toBe("new");
  });

  it("works as a detached worktree of a clone", async () => {
    const make = (url) => {
      clone([])(`${url}.main`);
      git(`${url}.main`, "worktree", "add", "--detach", url);
    };
    expect(await deliver(make)).toBe("new");
  });

  it.each([
    ["partial clone", clone(["--filter=blob:none"])],
    ["partial clone", clone(["--filter=tree:0"])],
    [
      "SHA-256",
      (url) => {
        git(origin, "init", "--object-format=sha256", url);
        commitFiles(url, {});
      },
    ],
  ])("is refused by name as a %s", async (name, make) => {
    await expect(deliver(make)).rejects.toMatchObject({
      kind: "refused",
      affectsAllRuns: true,
      message: expect.stringMatching(new RegExp(`^[^\0]*${name}[^\0]*$`)),
    });
  });
});

it("names a branch called nightloom, before the work and at a push", async () => {
  const { origin, mirror, base, latest } = await fixture();
  expect(await findObstacle(mirror, { base })).toBeUndefined();
  git(origin, "branch", "nightloom");
  await expect(mirror.push({ commit: base, branch })).rejects.toMatchObject({ affectsAllRuns: true });
  expect(await findObstacle(mirror, { base: await latest() })).toContain('The branch "nightloom"');
});

it("signs with an SSH key, the same way twice, and names a key that cannot sign", async () => {
  const { home, mirror, base } = await fixture();
  const [signingKey, locked] = [join(home, "key"), join(home, "locked")];
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", signingKey]);
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-a", "1", "-N", "dummy-phrase", "-f", locked]);
  const sign = () =>
    mirror.commit({ treeOf: base, parents: [base], message: "Signed", signingKey, at: 1e12 });
  const commit = await sign();
  expect(await sign()).toBe(commit);
  writeFiles(home, { signers: `* ${readFileSync(`${signingKey}.pub`)}` });
  git(mirror.folder, "-c", `gpg.ssh.allowedSignersFile=${join(home, "signers")}`, "verify-commit", commit);

  writeFiles(home, { pgp: "-----BEGIN PGP PRIVATE KEY BLOCK-----\n", pem: "-----BEGIN CERTIFICATE-----\n" });
  for (const [name, why] of [
    ["locked", "cannot sign"],
    ["missing", "does not exist"],
    ["my shop", "is not a file"],
    ["pgp", "is an OpenPGP key"],
    ["pem", "is an X.509 certificate"],
  ]) {
    const key = join(home, name);
    expect(await findObstacle(mirror, { base, signingKey: key })).toContain(
      `commit.signingKey ${key} ${why}`,
    );
  }
});
