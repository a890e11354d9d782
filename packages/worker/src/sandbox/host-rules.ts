/** A host and port that a run wants to reach. */
export type Address = { host: string; port: number };

const WEB_PORTS = [80, 443];
const LOOPBACK = ["localhost", "127.0.0.1"];

function parseRule(rule: string): { host: string; ports: number[] } {
  const [, host = "", port] = /^(.*?)(?::(\d+))?$/.exec(rule.toLowerCase()) ?? [];
  return { host, ports: port ? [Number(port)] : WEB_PORTS };
}

/** Whether one of the rules (`host`, `*.domain`, `host:port`) allows an address. No port means 80 and 443. */
export function allows(rules: string[], address: Address): boolean {
  const wanted = address.host.toLowerCase().replace(/\.$/, "");
  return rules.map(parseRule).some(({ host, ports }) => {
    const matches = host.startsWith("*.") ? wanted.endsWith(host.slice(1)) : wanted === host;
    return matches && ports.includes(address.port);
  });
}

/** The ports that the rules name on this machine. They are carried in as they are, for any protocol. */
export function loopbackPorts(rules: string[]): number[] {
  const local = rules
    .map(parseRule)
    .filter(({ host, ports }) => LOOPBACK.includes(host) && ports !== WEB_PORTS);
  return [...new Set(local.flatMap(({ ports }) => ports))];
}
