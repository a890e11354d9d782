// The user's own proxy, as HTTPS_PROXY, HTTP_PROXY and NO_PROXY name it.
import { BlockList, isIPv4 } from "node:net";
import type { Env } from "@nightloom/git";
import { type Address, isLoopback } from "./host-rules.ts";

const variable = (env: Env, name: string): string | undefined => env[name] || env[name.toUpperCase()];

/** The proxy through which an address is reached, if any. */
export function ownProxyFor(address: Address, scheme: "http" | "https", env: Env): URL | undefined {
  const named = variable(env, `${scheme}_proxy`);
  const exceptions = (variable(env, "no_proxy") ?? "").toLowerCase().split(/[\s,]+/);
  if (!named || isLoopback(address.host)) return undefined;
  if (exceptions.some((exception) => exception && covers(exception, address))) return undefined;
  const url = URL.parse(named.includes("://") ? named : `http://${named}`);
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new Error(`${scheme.toUpperCase()}_PROXY is not the address of an HTTP proxy`);
}

/** Whether the user's proxy takes a password, which no command may be given. */
export function ownProxyHasLogin(env: Env): boolean {
  return ["https_proxy", "http_proxy"].some((name) => variable(env, name)?.includes("@"));
}

function covers(exception: string, { host, port }: Address): boolean {
  if (exception === "*") return true;
  const [, network = "", bits] = /^([\d.]+)\/(\d|[12]\d|3[0-2])$/.exec(exception) ?? [];
  if (isIPv4(network)) {
    const subnet = new BlockList();
    subnet.addSubnet(network, Number(bits));
    return isIPv4(host) && subnet.check(host);
  }
  const [, name, onlyPort] = /^(?:\*?\.)?(.*?)(?::(\d+))?$/.exec(exception) ?? [];
  return (host === name || host.endsWith(`.${name}`)) && Number(onlyPort ?? port) === port;
}
