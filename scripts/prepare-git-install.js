// The root's `prepare` script. When npm installs this repository from git, it builds the workspace, and
// archives the packages and what they need. unpack-git-install.js unpacks that where the root's `bin` points.
// Plain JavaScript, since it runs on whatever Node the user has.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { basename, join, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import { createGzip } from "node:zlib";

const { INIT_CWD = "", npm_command, npm_execpath = "", npm_node_execpath } = process.env;
const root = process.cwd();
const manifestOf = (folder) => JSON.parse(fs.readFileSync(join(folder, "package.json"), "utf8"));
const { packageManager, devDependencies } = manifestOf(root);

// The outer install's own settings, such as --global, must not reach the inner ones.
const OUTER =
  /^npm_(config_(global|location|prefix|local_prefix|omit|save.*|install_links)$|package_|lifecycle_)/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER.test(name)));

/** Maps and types are half of the files. */
const NEVER_RUN = /\.(map|d\.[cm]?ts|tsbuildinfo)$/;

async function run(cwd, program, ...args) {
  try {
    await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 28 });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

function pnpm(folder, ...args) {
  return run(root, "npx", "--yes", "--prefer-offline", packageManager, "--dir", folder, ...args);
}

function show(step, what) {
  console.error(`Nightloom [${step}/4] ${what}`);
}

/** In a copy, since pnpm cannot use npm's node_modules. */
function copyWorkspace(copy) {
  const filter = (path) => basename(path) !== "node_modules";
  for (const name of fs.readdirSync(root).filter((name) => !name.startsWith("."))) {
    fs.cpSync(join(root, name), join(copy, name), { recursive: true, filter });
  }
  return copy;
}

/** In flat folders, which can be moved. */
function installDependencies(workspace) {
  const flat = "--config.node-linker=hoisted";
  return pnpm(workspace, "install", "--frozen-lockfile", "--ignore-scripts", "--prod", flat);
}

async function build(workspace) {
  await pnpm(workspace, "install", "--frozen-lockfile", "--ignore-scripts");
  show(2, "Building the packages");
  await pnpm(workspace, "--config.verify-deps-before-run=false", "--recursive", "--no-sort", "run", "build");
}

/** On a Node that is too old, the bins start the one that they find beside them. */
async function fetchNode(folder) {
  const version = execFileSync(npm_node_execpath, ["--version"], { encoding: "utf8" });
  if (version.localeCompare("v22.19", "en", { numeric: true }) >= 0) return undefined;
  fs.mkdirSync(folder);
  fs.writeFileSync(join(folder, "package.json"), '{ "private": true }\n');
  const flags = ["--no-save", "--no-audit", "--no-fund", "--prefer-offline"];
  await run(folder, "npm", "install", ...flags, `node@${devDependencies.node}`);
  return join(folder, "node_modules/node/bin/node");
}

function move(from, to) {
  if (!fs.existsSync(from)) return;
  fs.mkdirSync(join(to, ".."), { recursive: true });
  fs.renameSync(from, to);
}

function prune(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) prune(path);
    else if (entry.isSymbolicLink() || NEVER_RUN.test(entry.name)) fs.rmSync(path);
  }
}

function assemble(modules, built, withDependencies, node) {
  move(join(withDependencies, "node_modules"), modules);
  fs.rmSync(join(modules, "@nightloom"), { recursive: true, force: true });
  const folders = ["packages", "apps"].flatMap((parent) =>
    fs.readdirSync(join(built, parent)).map((name) => join(parent, name)),
  );
  for (const folder of folders) {
    const manifest = manifestOf(join(built, folder));
    if (manifest.private) continue;
    const target = join(modules, manifest.name);
    for (const name of ["package.json", ...manifest.files])
      move(join(built, folder, name), join(target, name));
    // A dependency of which the workspace has two versions.
    move(join(withDependencies, folder, "node_modules"), join(target, "node_modules"));
  }
  if (node) move(node, join(modules, "node/bin/node"));
  prune(modules);
}

/** npm takes most of a minute to pack this many files itself. */
async function archive(scratch) {
  const tar = spawn("tar", ["-cf", "-", "installed"], { cwd: scratch, stdio: ["ignore", "pipe", "inherit"] });
  const file = fs.createWriteStream(join(root, "installed.tgz"));
  const compress = createGzip({ level: 1, chunkSize: 2 ** 20 });
  const [[code]] = await Promise.all([once(tar, "close"), pipeline(tar.stdout, compress, file)]);
  if (code !== 0) throw new Error(`tar ended with ${code}.`);
}

async function install(scratch) {
  const [built, withDependencies] = ["build", "run"].map((name) => copyWorkspace(join(scratch, name)));
  show(1, "Fetching the dependencies");
  // Once first, since two starts of npx would race to install it.
  await pnpm(built, "--version");
  const jobs = [fetchNode(join(scratch, "node")), build(built), installDependencies(withDependencies)];
  await Promise.allSettled(jobs);
  const [node] = await Promise.all(jobs);
  show(3, "Collecting the files");
  assemble(join(scratch, "installed/node_modules"), built, withDependencies, node);
  await archive(scratch);
  show(4, "Installing the commands");
}

// An install in the checkout itself, which npm also makes before it packs a clone, needs none of this.
const isOwnInstall = (INIT_CWD + sep).startsWith(root + sep) && npm_command !== "pack";
if (basename(npm_execpath) === "npm-cli.js" && !isOwnInstall) {
  const scratch = fs.mkdtempSync(join(root, ".install-"));
  try {
    await install(scratch);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
