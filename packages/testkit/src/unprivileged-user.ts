import { execFileSync } from "node:child_process";

/** Whom to start a server as, when the tests run as root. PostgreSQL and Gitea both refuse root. */
export function unprivilegedUser(): { uid: number; gid: number } | undefined {
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
}
