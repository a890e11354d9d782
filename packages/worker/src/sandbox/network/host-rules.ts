/** A host and port that a run wants to reach. */
export type Address = { host: string; port: number };

/** Allows every host. It is for `setup` on the base, and the configuration does not take it. */
export const ANY_HOST = "*";
/** On macOS, where commands share the machine's loopback, this lets them listen on it and reach all of it. */
export const ANY_LOCAL_PORT = "localhost:*";

const WEB_PORTS = [80, 443];
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

export const isLoopback = (host: string): boolean => LOOPBACK.includes(host);

function parseRule(rule: string): { host: string; ports: number[] } {
  const [, host = "", port] = /^(.*?)(?::(\d+))?$/.exec(rule.toLowerCase()) ?? [];
  return { host, ports: port ? [Number(port)] : WEB_PORTS };
}

/** Whether one of the rules (`host`, `*.domain`, `host:port`) allows an address. No port means 80 and 443. */
export function allows(rules: string[], address: Address): boolean {
  if (rules.includes(ANY_HOST)) return true;
  const wanted = address.host.toLowerCase().replace(/\.$/, "");
  return rules.map(parseRule).some(({ host, ports }) => {
    const matches = host.startsWith("*.") ? wanted.endsWith(host.slice(1)) : wanted === host;
    return matches && ports.includes(address.port);
  });
}

/** The shortest rule that allows an address. */
export function ruleFor({ host, port }: Address): string {
  return WEB_PORTS.includes(port) ? host : `${host}:${port}`;
}

/** The ports that the rules name on this machine. They are carried in as they are, for any protocol. */
export function loopbackPorts(rules: string[]): number[] {
  const local = rules.map(parseRule).filter(({ host, ports }) => isLoopback(host) && ports !== WEB_PORTS);
  return [...new Set(local.flatMap(({ ports }) => ports))];
}
