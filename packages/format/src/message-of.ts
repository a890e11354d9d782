const NOT_ALLOWED = "you may not use it; check its owner and permissions, or name another place";
const NOT_A_FOLDER = "a file is in the way of a folder; move it, or name another place";

const CAUSES: Record<string, string> = {
  EACCES: NOT_ALLOWED,
  EPERM: NOT_ALLOWED,
  EROFS: "it is on a read-only disk; name another place",
  ENOSPC: "the disk is full; free some space",
  ENOENT: "no such file or folder; check the path",
  EISDIR: "this is a folder; name a file",
  ENOTDIR: NOT_A_FOLDER,
};

/** What to tell a person of anything thrown. Our errors say it themselves; the file system's are put in our voice. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { code = "", path, syscall = "" }: NodeJS.ErrnoException = error;
  const cause = code === "EEXIST" && syscall === "mkdir" ? NOT_A_FOLDER : CAUSES[code];
  return cause && path && !syscall.startsWith("spawn") ? `${path}: ${cause}` : error.message;
}
