import { BlockList, isIP } from "node:net";

type Env = Readonly<Record<string, string | undefined>>;

/** The proxy for each scheme, and the hosts that are reached without one. */
export type Proxies = { http: string | undefined; https: string | undefined; direct: string[] };

/** Not every program reads a range, so the usual addresses are named too. */
const LOOPBACK = ["localhost", "127.0.0.1", "::1", "127.0.0.0/8"];

/** Reads the standard variables; nothing if they name no proxy. The lower-case name wins, as it does for curl. */
export function readProxies(env: Env): Proxies | undefined {
  const [http, https] = ["HTTP_PROXY", "HTTPS_PROXY"].map((name) => readUrl(name, variable(name, env)));
  if (!http && !https) return undefined;
  const listed = variable("NO_PROXY", env)
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  return { http, https, direct: listed.includes("*") ? ["*"] : [...new Set([...listed, ...LOOPBACK])] };
}

/** The proxy through which a URL is reached, if any. */
export function proxyFor(url: URL, { http, https, direct }: Proxies): string | undefined {
  const isSecure = url.protocol === "https:";
  const host = url.hostname.replace(/^\[|\]$|\.$/g, "");
  const port = url.port || (isSecure ? "443" : "80");
  if (host === "0.0.0.0" || direct.some((entry) => covers(entry, host, port))) return undefined;
  return isSecure ? https : http;
}

/** The same settings in both letter cases, since git reads only `http_proxy` and others only `HTTP_PROXY`. */
export function forChildren({ http, https, direct }: Proxies): Record<string, string> {
  const values = Object.entries({ http_proxy: http, https_proxy: https, no_proxy: direct.join(",") });
  return Object.fromEntries(
    values.flatMap(([name, value]) => (value ? [name, name.toUpperCase()].map((each) => [each, value]) : [])),
  );
}

function variable(name: string, env: Env): string {
  return env[name.toLowerCase()]?.trim() || env[name]?.trim() || "";
}

/** The message never repeats the value, which may hold a password. */
function readUrl(name: string, typed: string): string | undefined {
  if (!typed) return undefined;
  const url = URL.parse(typed.includes("://") ? typed : `http://${typed}`);
  if (url && /^https?:$/.test(url.protocol) && !/%(?![\da-f]{2})/i.test(url.username + url.password)) {
    return url.href.replace(/\/$/, "");
  }
  const advice =
    "write http://HOST:PORT, or http://USER:PASSWORD@HOST:PORT with the password percent-encoded";
  throw Object.assign(new Error(`${name} is not the address of an HTTP proxy; ${advice}`), {
    badInput: true,
  });
}

/** An entry is `*`, a domain with all that is below it, an address or a range, with or without a port. */
function covers(entry: string, host: string, port: string): boolean {
  if (entry === "*") return true;
  const [, named = entry, onlyPort = port] =
    /^\[(.+)\](?::(\d+))?$/.exec(entry) ?? /^([^:]+):(\d+)$/.exec(entry) ?? [];
  if (onlyPort !== port) return false;
  if (isIP(host)) return isInRange(host, named);
  const domain = named.replace(/^\*?\.|\.$/g, "");
  return host === domain || host.endsWith(`.${domain}`);
}

function isInRange(address: string, range: string): boolean {
  const [start = "", bits] = range.split("/");
  const width = isIP(start) === 6 ? 128 : 32;
  const prefix = Number(bits ?? width);
  if (!isIP(start) || !Number.isInteger(prefix) || prefix < 0 || prefix > width) return false;
  const family = (ip: string) => (isIP(ip) === 6 ? "ipv6" : "ipv4");
  const list = new BlockList();
  list.addSubnet(start, prefix, family(start));
  return list.check(address, family(address));
}
