import { ForgeError } from "../core/forge-error.ts";
import { parseRemote } from "../core/remote-address.ts";

/** Where a repository is. `site` has no slash at its end, and may hold a path. */
export type Address = { site: string; owner: string; name: string; cloneUrl: string; overHttp: boolean };

/** Reads `https://host/owner/name`, `git@host:owner/name.git` or `ssh://git@host/owner/name.git`. */
export function parseAddress(typed: string): Address {
  const text = typed.trim();
  const url = parseRemote(text);
  const [, prefix, owner, name] =
    /^(.*)\/([\w.-]+)\/([\w.-]+?)(?:\.git)?\/*$/.exec(url?.pathname ?? "") ?? [];
  if (!url?.host || !owner || !name) {
    throw new ForgeError("refused", 'the "url" names no repository; write it as https://HOST/OWNER/NAME');
  }
  const overHttp = url.protocol === "https:" || url.protocol === "http:";
  const site = (overHttp ? url.origin : `https://${url.hostname}`) + prefix;
  return { site, owner, name, overHttp, cloneUrl: overHttp ? `${site}/${owner}/${name}.git` : text };
}

/** A token without the white space that pasting brings. A bad one is never quoted. */
export function cleanToken(token: string | undefined): string | undefined {
  const clean = token?.trim() || undefined;
  if (clean === undefined || /^[!-~]+$/.test(clean)) return clean;
  throw new ForgeError("refused", "the forge's token holds a space or a special character; copy it again");
}

/** A branch or a file's path as part of a URL. */
export function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

/** A path may come from a model, and `..` in a URL would reach other parts of the API. */
export function isSafePath(path: string): boolean {
  return !path.split("/").some((part) => /^\.{0,2}$/.test(part));
}
