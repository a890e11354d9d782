/** True for `https://host/path` and `user@host:path`, false for a folder. */
export function isRemote(url: string): boolean {
  return /^(?!file:)[a-z+]+:\/\/|^[^/@]+@[^/:]+:/i.test(url);
}

/** Reads a server's address in either of git's forms. */
export function parseRemote(typed: string): URL | null {
  return URL.parse(typed.trim().replace(/^([^/@]+@[^/:]+):\/?/, "ssh://$1/"));
}
