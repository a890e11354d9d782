// Runs once before the release tests, while the user's environment is still whole.
import { rmSync } from "node:fs";
import { ROOT, scratchFolder } from "@nightloom/testkit";
import { execa } from "execa";

const FOR_NPM =
  /^(PATH|HOME|TMPDIR|XDG_\w+|\w+_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|p?npm_config_(registry|cafile|cache|userconfig|store_dir))$/i;

export default async function pack({ provide }) {
  const folder = scratchFolder();
  const args = ["--recursive", "--filter=!@nightloom/testkit", "pack", "--pack-destination", folder];
  await execa("pnpm", args, { cwd: ROOT });
  provide("tarballs", folder);
  provide("npmEnv", Object.fromEntries(Object.entries(process.env).filter(([name]) => FOR_NPM.test(name))));
  return () => rmSync(folder, { recursive: true });
}
