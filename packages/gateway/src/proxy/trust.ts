import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getCACertificates, setDefaultCACertificates } from "node:tls";

const everyAuthority = (): string[] => [...getCACertificates("default"), ...getCACertificates("system")];

/** A company's own authority is usually in the system's store, which Node does not read unasked. */
export function trustSystem(): void {
  setDefaultCACertificates(everyAuthority());
}

/** git takes only a whole list of authorities, so it gets one with Node's extra ones, unless it has its own. */
export function trustForGit(env: Record<string, string | undefined>): void {
  if (!env.NODE_EXTRA_CA_CERTS || env.GIT_SSL_CAINFO) return;
  if (spawnSync("git", ["config", "--get-regexp", "^http.*\\.sslcainfo$"], { env }).status === 0) return;
  const folder = mkdtempSync(join(tmpdir(), "nightloom-trust-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  env.GIT_SSL_CAINFO = join(folder, "authorities.pem");
  writeFileSync(env.GIT_SSL_CAINFO, everyAuthority().join("\n"));
}
