import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  commitFiles,
  createRepository,
  freePort,
  peer,
  ROOT,
  scratchFolder,
  scrubbedEnv,
  writeFiles,
} from "@nightloom/testkit";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { stringify } from "yaml";
import { copyCheckout, PUBLISHED } from "./packages.ts";

const verdaccio = peer("verdaccio");

/** An empty registry on loopback. With no uplink, it reaches no other. */
async function startRegistry() {
  const host = `127.0.0.1:${await freePort()}`;
  const config = {
    storage: "storage",
    listen: host,
    web: { enable: false },
    auth: { htpasswd: { file: "htpasswd" } },
    packages: { "**": { access: "$all", publish: "$authenticated" } },
  };
  const cwd = writeFiles(scratchFolder(), { "config.yaml": stringify(config) });
  const args = [verdaccio.path, "--config", join(cwd, "config.yaml")];
  const server = execa(process.execPath, args, { cwd, reject: false });
  const url = `http://${host}/`;
  await vi.waitFor(() => fetch(`${url}-/ping`), { timeout: 120_000, interval: 250 });
  const account = await fetch(`${url}-/user/org.couchdb.user:releaser`, {
    method: "PUT",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ name: "releaser", password: "dummy-password" }),
  });
  return {
    npmrc: `registry=${url}\n@nightloom:registry=${url}\n//${host}/:_authToken=${(await account.json()).token}\n`,
    async versions() {
      const of = async ({ name }) => Object.keys((await (await fetch(url + name)).json()).versions ?? {});
      return Object.fromEntries(
        await Promise.all(PUBLISHED.map(async (each) => [each.name, await of(each)])),
      );
    },
    async [Symbol.asyncDispose]() {
      server.kill();
      await server;
    },
  };
}

/** The checkout, built and installed, in a repository of its own. */
function copyWorkspace() {
  const copy = copyCheckout();
  for (const { folder } of PUBLISHED) {
    cpSync(join(ROOT, folder, "dist"), join(copy, folder, "dist"), { recursive: true });
    // The links to other packages are relative, and so lead to the copy's.
    const links = join(folder, "node_modules/@nightloom");
    if (existsSync(join(ROOT, links)))
      cpSync(join(ROOT, links), join(copy, links), { recursive: true, verbatimSymlinks: true });
  }
  return createRepository(copy, {});
}

test.skipIf(verdaccio.absent)(
  `changesets release one package without the others ${verdaccio.note}`,
  async () => {
    await using registry = await startRegistry();
    const cwd = copyWorkspace();
    const env = scrubbedEnv(writeFiles(scratchFolder(), { ".npmrc": registry.npmrc }), { CI: "1" });
    const changeset = (...args) =>
      execa(join(ROOT, "node_modules/.bin/changeset"), args, { cwd, env, extendEnv: false });
    const release = async (name, bump) => {
      commitFiles(cwd, { ".changeset/made-by-the-test.md": `---\n"${name}": ${bump}\n---\n\nA change.\n` });
      await changeset("version");
      commitFiles(cwd, {});
      await changeset("publish", "--no-git-tag");
      return registry.versions();
    };

    const first = await release("@nightloom/tiering", "minor");
    for (const [name, versions] of Object.entries(first)) {
      expect(versions, `${name} needs a changeset`).toEqual([expect.not.stringMatching(/^0\.0\./)]);
    }

    const second = await release("@nightloom/tiering", "patch");
    const { version } = JSON.parse(readFileSync(join(cwd, "packages/tiering/package.json"), "utf8"));
    expect(second).toEqual({ ...first, "@nightloom/tiering": [...first["@nightloom/tiering"], version] });
  },
);
