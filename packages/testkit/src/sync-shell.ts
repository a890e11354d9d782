// Starting a process costs a test's large Node several times what most commands of git cost. A kept shell is small.
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, openSync, readFileSync, readSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { quote } from "shell-quote";

type Result = { exitCode: number; stdout: string; stderr: string };

let shell: ReturnType<typeof startShell> | undefined;

/** Named pipes, since only they can be waited on without the event loop. The shell ends with this process. */
function startShell() {
  const folder = mkdtempSync(join(tmpdir(), "nightloom-shell-"));
  execFileSync("mkfifo", ["orders", "codes"], { cwd: folder });
  const script = 'sh <orders >codes; rm -r "$0"';
  const env = { PATH: "/usr/bin:/bin" };
  spawn("sh", ["-c", script, folder], { cwd: folder, env, stdio: "ignore", detached: true }).unref();
  return {
    folder,
    orders: openSync(join(folder, "orders"), "w"),
    codes: openSync(join(folder, "codes"), "r"),
  };
}

/** Runs a program to its end, with no variables but these. */
export function runSync(argv: string[], cwd: string, env: Record<string, string>): Result {
  shell ??= startShell();
  const { folder, orders, codes } = shell;
  const [out, err] = [join(folder, "out"), join(folder, "err")];
  const words = [...Object.entries(env).map(([name, value]) => `${name}=${quote([value])}`), quote(argv)];
  const streams = `</dev/null >${quote([out])} 2>${quote([err])}`;
  writeFileSync(orders, `{ cd ${quote([resolve(cwd)])} && ${words.join(" ")}; } ${streams}; echo $?\n`);
  const answer = Buffer.alloc(8);
  const exitCode = Number.parseInt(answer.toString("latin1", 0, readSync(codes, answer)), 10);
  return { exitCode, stdout: readFileSync(out, "utf8"), stderr: readFileSync(err, "utf8") };
}
