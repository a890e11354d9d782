import { ForgeError } from "../core/forge-error.ts";
import { parseRemote } from "../core/remote-address.ts";

/** Where a project is. `path` holds its groups and its name, and `site` has no slash at its end. */
export type ProjectAddress = {
  site: string;
  root: string;
  path: string;
  cloneUrl: string;
  overHttp: boolean;
};

/**
 * Reads a clone address or that of any page of the project. Groups nest, so only `apiUrl` can tell that the
 * server itself is under a path.
 */
export function parseProjectAddress(typed: string, apiUrl: string | undefined): ProjectAddress {
  const url = parseRemote(typed.trim());
  const whole = (url?.pathname ?? "").replace(/\/-\/.*/, "").replace(/(\.git)?\/*$/, "");
  const prefix = URL.parse(apiUrl ?? "")?.pathname.replace(/(\/api\/v4)?\/*$/, "") ?? "";
  const path = whole.slice(whole.startsWith(`${prefix}/`) ? prefix.length + 1 : 1);
  if (!url?.host || !/^[\w.+-]+(\/[\w.+-]+)+$/.test(path)) {
    throw new ForgeError("refused", 'the "url" names no project; write it as https://HOST/GROUP/NAME');
  }
  const overHttp = url.protocol === "https:" || url.protocol === "http:";
  const origin = overHttp ? url.origin : `https://${url.hostname}`;
  return {
    site: origin + prefix,
    root: apiUrl?.replace(/\/+$/, "") ?? `${origin}/api/v4`,
    path,
    cloneUrl: overHttp ? `${origin}${whole}.git` : typed.trim(),
    overHttp,
  };
}
