// The root's `preinstall` script. It unpacks what prepare-git-install.js made, before npm links the bins.
// A checkout has no such archive.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";

const ARCHIVE = "installed.tgz";

if (existsSync(ARCHIVE)) {
  execFileSync("tar", ["-xzf", ARCHIVE, "--no-same-owner"], { stdio: "inherit" });
  rmSync(ARCHIVE);
}
