import { hash } from "node:crypto";
import { join } from "node:path";
import { badInput } from "./setting.ts";

/** The command that a timer runs each minute, and where. It does nothing unless a refresh is due. */
export type TimerJob = {
  command: readonly string[];
  folder: string;
  /** The pool file, which tells one installation's timer from another's. */
  pool: string;
  /** The user's own file of `NAME=value` lines, since a timer sees no shell's variables. */
  keysFile: string;
  environment: Readonly<Record<string, string>>;
};

/** Files to write, the commands that then start the timer, and the one that stops it. */
export type TimerUnits = { files: Record<string, string>; start: string[][]; stop: string[] };

/** The systemd user units of a job. */
export function systemdUnits(job: TimerJob, configHome: string): TimerUnits {
  const name = nameOf(job);
  const path = (text: string): string => text.replaceAll("%", "%%");
  const quoted = (text: string): string => `"${path(text).replace(/["\\]/g, "\\$&")}"`;
  const service = [
    "[Unit]",
    "Description=Refresh Nightloom's pool of models when that is due",
    "",
    "[Service]",
    "Type=oneshot",
    `WorkingDirectory=${path(job.folder)}`,
    ...Object.entries(job.environment).map(([key, value]) => `Environment=${quoted(`${key}=${value}`)}`),
    `EnvironmentFile=-${path(job.keysFile)}`,
    `ExecStart=${job.command.map((word) => quoted(word).split("$").join("$$")).join(" ")}`,
    "TimeoutStartSec=1h",
  ];
  const timer = [
    "[Unit]",
    "Description=Refresh Nightloom's pool every 6h, and within 5min while a slot is failing",
    "",
    "[Timer]",
    "OnCalendar=minutely",
    "AccuracySec=5s",
    "",
    "[Install]",
    "WantedBy=timers.target",
  ];
  const file = (ending: string): string => join(configHome, "systemd/user", `${name}.${ending}`);
  return {
    files: { [file("service")]: `${service.join("\n")}\n`, [file("timer")]: `${timer.join("\n")}\n` },
    start: [
      ["systemctl", "--user", "daemon-reload"],
      ["systemctl", "--user", "enable", "--now", `${name}.timer`],
    ],
    stop: ["systemctl", "--user", "disable", "--now", `${name}.timer`],
  };
}

/** The launchd agent of a job. launchd reads no file of variables, so a shell does. */
export function launchdAgent(job: TimerJob, home: string): TimerUnits {
  const name = nameOf(job);
  const text = (value: string): string =>
    `<string>${value.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</string>`;
  const command = [
    "/bin/sh",
    "-c",
    'set -a; [ ! -f "$0" ] || . "$0"; exec "$@"',
    job.keysFile,
    ...job.command,
  ];
  const variables = Object.entries(job.environment).map(([key, value]) => `<key>${key}</key>${text(value)}`);
  const file = join(home, "Library/LaunchAgents", `${name}.plist`);
  const plist = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${text(name)}
  <key>ProgramArguments</key><array>${command.map(text).join("")}</array>
  <key>WorkingDirectory</key>${text(job.folder)}
  <key>EnvironmentVariables</key><dict>${variables.join("")}</dict>
  <key>StandardErrorPath</key>${text(join(home, "Library/Logs", `${name}.log`))}
  <key>StartInterval</key><integer>60</integer>
  <key>RunAtLoad</key><true/>
</dict>
</plist>
`;
  return {
    files: { [file]: plist },
    start: [["launchctl", "load", "-w", file]],
    stop: ["launchctl", "unload", "-w", file],
  };
}

function nameOf({ command, folder, keysFile, environment, pool }: TimerJob): string {
  const broken = [...command, folder, keysFile, ...Object.values(environment)].find((word) =>
    /\p{Cc}/u.test(word),
  );
  if (broken)
    throw badInput(`a timer cannot hold the control character in ${JSON.stringify(broken)}; rename it`);
  return `nightloom-pool-${hash("sha256", pool).slice(0, 8)}`;
}
