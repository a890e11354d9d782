// The root's `prepare` script. When npm installs this repository from git, it builds and packs the
// workspace, and installs the three apps into installed/, where the root's `bin` points.
// Plain JavaScript, since it runs on whatever Node the user has.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, sep } from "node:path";

const { INIT_CWD = "", npm_command, npm_execpath = "", npm_node_execpath } = process.env;
const root = process.cwd();
const { packageManager, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));

// The outer install's own settings, such as --global, must not reach the inner ones.
const OUTER =
  /^npm_(config_(global|location|prefix|local_prefix|omit|save.*|install_links)$|package_|lifecycle_)/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER.test(name)));
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, stdio: "inherit" });

/** In a copy, since pnpm cannot use npm's node_modules. It lies below them, so that their tools serve it too. */
function packWorkspace(scratch) {
  const [copy, tarballs] = [join(scratch, "workspace"), join(scratch, "tarballs")];
  const filter = (path) => basename(path) !== "node_modules";
  for (const name of readdirSync(root).filter((name) => !/^(\.|installed$)/.test(name)))
    cpSync(join(root, name), join(copy, name), { recursive: true, filter });
  const pnpm = (...args) => run(root, "npx", "--yes", packageManager, "--dir", copy, ...args);
  pnpm("install", "--frozen-lockfile", "--ignore-scripts", "--filter=!nightloom");
  pnpm("--config.verify-deps-before-run=false", "--recursive", "--no-sort", "run", "build");
  pnpm("--recursive", "--filter=!@nightloom/testkit", "pack", "--pack-destination", tarballs);
  return readdirSync(tarballs).map((name) => join(tarballs, name));
}

function install(tarballs) {
  const folder = join(root, "installed");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "private": true }\n');
  // On a Node that is too old, the bins start the one that they find beside them.
  const version = execFileSync(npm_node_execpath, ["--version"], { encoding: "utf8" });
  const isOld = version.localeCompare("v22.19", "en", { numeric: true }) < 0;
  const node = isOld ? [`node@${devDependencies.node}`] : [];
  const flags = ["--no-save", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error"];
  run(folder, "npm", "install", ...flags, ...tarballs, ...node);
  // The package `node` holds its program twice.
  rmSync(join(folder, "node_modules/node/node_modules"), { recursive: true, force: true });
}

// An install in the checkout itself, which npm also makes before it packs a clone, needs none of this.
const isOwnInstall = (INIT_CWD + sep).startsWith(root + sep) && npm_command !== "pack";
if (basename(npm_execpath) === "npm-cli.js" && !isOwnInstall) {
  const scratch = mkdtempSync(join(root, ".install-"));
  try {
    install(packWorkspace(scratch));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
