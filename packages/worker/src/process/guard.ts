import { execa } from "execa";

// Every process of a command inherits a variable named $mark, which finds it even in a session of its own.
// `command -p` ignores PATH, on which a working copy's folder may be.
const SWEEP = `
marked() {
  if [ -e /proc/self/environ ]; then
    for file in $(command -p grep -lsF "$mark" /proc/[0-9]*/environ); do file=\${file#/proc/}; echo "\${file%/*}"; done
  else
    command -p ps -axEww -o pid= -o command= | command -p awk "/$mark[0-9a-f_]*=1/ { print \\$1 }"
  fi
}
sweep() {
  for round in 1 2 3 4 5 6 7 8; do
    found=$(marked); [ -n "$found" ] || break; kill -KILL $found
  done
}
mark=$1; shift
`;

/**
 * A shell script that runs its arguments beside a guard. Descriptor 3 is a lifeline to the conductor: it
 * carries the exit code out and one order in. When it breaks, as it does on SIGKILL, the guard ends
 * everything that the command started.
 *
 * The output passes through `cat` because Node's pipes are sockets, on which `> /dev/stderr` fails.
 */
export const GUARDED = `${SWEEP}
trap '' HUP INT TERM
{
  trap '' PIPE
  read -r order <&3
  case $order in keep) echo settled >&3; exit ;; contained) ;; *) sweep ;; esac
  echo settled >&3
  read -r order <&3
  kill -KILL 0
} >/dev/null 2>&1 &
{
  {
    (trap - HUP INT TERM; export "$mark=1"; exec "$@" 3>&- >&4 4>&-)
    echo "exit $?" >&3
  } 2>&1 | command -p cat >&2 3>&- 4>&-
} 4>&1 | command -p cat 3>&-
`;

/** Ends the processes whose mark begins with `mark`: those that outlived both a conductor and their guard. */
export async function endMarked(mark: string): Promise<void> {
  await execa("/bin/sh", ["-c", `${SWEEP}\nsweep; exit 0`, "sh", mark], {
    env: {},
    extendEnv: false,
    stdio: "ignore",
  });
}
