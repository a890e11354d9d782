import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { printJson, warn } from "@nightloom/cli";
import type { Config } from "@nightloom/config";
import { launchdAgent, systemdUnits } from "@nightloom/refresher";
import type { RefreshFlags } from "./commands/refresh.ts";

/** Writes and starts a timer for this installation. No key is written: the user keeps those in a file. */
export function installTimer(config: Config, flags: RefreshFlags): void {
  const { XDG_CONFIG_HOME, XDG_STATE_HOME } = process.env;
  const configHome = XDG_CONFIG_HOME || join(homedir(), ".config");
  const keysFile = join(configHome, "nightloom/keys.env");
  const bin = fileURLToPath(new URL("../bin/pool.js", import.meta.url));
  const job = {
    command: [process.execPath, bin, "refresh", "--if-due", ...passedOn(config, flags)],
    folder: dirname(config.file),
    pool: config.pool,
    keysFile,
    environment: { ...(XDG_STATE_HOME && { XDG_STATE_HOME }) },
  };
  const { files, start, stop } =
    process.platform === "darwin" ? launchdAgent(job, homedir()) : systemdUnits(job, configHome);
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }

  const started = start.every(
    ([program = "", ...words]) => spawnSync(program, words, { stdio: ["ignore", 2, 2] }).status === 0,
  );
  if (flags.json) printJson({ files: Object.keys(files), started, keysFile });
  else for (const file of Object.keys(files)) console.log(`Wrote ${file}`);
  if (started) console.error(`The timer is running. To stop it: ${stop.join(" ")}`);
  else
    warn(
      `the timer is not running yet; start it with: ${start.map((words) => words.join(" ")).join(" && ")}`,
    );
  if (!existsSync(keysFile)) {
    warn(
      `a timer does not see your shell's keys; put them in ${keysFile} as NAME=value lines, with mode 600`,
    );
  }
}

function passedOn(config: Config, flags: RefreshFlags): string[] {
  const values = {
    "--config": existsSync(config.file) ? config.file : undefined,
    "--pool": flags.pool && config.pool,
    "--scores": flags.scores && resolve(flags.scores),
    "--size": flags.size,
    "--max": flags.max,
    "--max-price": flags.maxPrice,
    "--max-cost": flags.maxCost,
    "--timeout": flags.timeout,
  };
  const words = Object.entries(values).flatMap(([flag, value]) =>
    value === undefined ? [] : [flag, `${value}`],
  );
  return flags.retry ? words : [...words, "--no-retry"];
}
