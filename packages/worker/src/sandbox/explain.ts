// Says how the sandbox may have caused a failure, and which setting mends it.
import { ANY_LOCAL_PORT, loopbackPorts } from "./network/host-rules.ts";
import { isShown, type Mount } from "./plan-mounts.ts";

const MISSING = /no such file|not found|ENOENT|cannot (find|open)|can't open|nonexistent|not permitted/i;
const READ_ONLY = /read-only file system|EROFS/i;
const NO_CONNECTION = /ECONNREFUSED|connection refused|(failed|could not|couldn't) (to )?connect/i;
const LOCAL_PORT = /(?:localhost|127\.0\.0\.1)\W{0,4}(?:port )?(\d{4,5})\b/;
const NO_NAMES = /EAI_AGAIN|temporary failure in name resolution|ENETUNREACH|network is unreachable/i;
const NO_LISTENING = /listen EPERM|bind\b.{0,80}not permitted/i;

/** `exists` says whether the machine has a path. */
export function explainPaths(output: string, plan: Mount[], exists: (path: string) => boolean): string[] {
  const mentioned = output
    .split("\n")
    .filter((line) => MISSING.test(line))
    .flatMap((line) => line.match(/(?<![\w.])\/[^\s'"`:,()]+/g) ?? []);
  const hidden = mentioned.find((path) => !isShown(path, plan) && exists(path));
  if (hidden) return [`The sandbox hides ${hidden}; add it or its folder to \`mounts\` if it is needed.`];
  if (!READ_ONLY.test(output)) return [];
  return ["The sandbox lets a command write only its working copy; add another path to `mounts` as PATH:rw."];
}

/** The line of the configuration that adds rules to those that it has. */
const lineWith = (listed: string[], more: string[]): string => {
  const entries = [...listed, ...more].map((rule) => (/^[\w.-]+$/.test(rule) ? rule : JSON.stringify(rule)));
  return `\`network: [${entries.join(", ")}]\``;
};

export function explainRefusal(refused: string[], listed: string[]): string {
  const them = refused.length > 1 ? "them" : "it";
  const line = lineWith(listed, refused);
  return `The sandbox refused ${refused.join(", ")}. To allow ${them}, write ${line} in nightloom.yaml.`;
}

/** For connections that never came to the proxy, and so are known only by what the command printed. */
export function explainConnections(output: string, listed: string[]): string[] {
  const failed = output.split("\n").filter((line) => NO_CONNECTION.test(line));
  const port = failed.map((line) => LOCAL_PORT.exec(line)?.[1]).find(Boolean);
  if (port && !loopbackPorts(listed).includes(Number(port))) {
    const line = lineWith(listed, [`localhost:${port}`]);
    return [
      `The sandbox hides this machine's services. If port ${port} is one, write ${line} in nightloom.yaml.`,
    ];
  }
  if (NO_LISTENING.test(output)) {
    const line = lineWith(listed, [ANY_LOCAL_PORT]);
    return [
      `On macOS, a command may start a server only with ${line}, which also opens this machine's services.`,
    ];
  }
  if (!NO_NAMES.test(output)) return [];
  return [
    "In the sandbox, other machines are reached only through the proxy in HTTPS_PROXY. " +
      "A program that cannot use one needs `network: open`.",
  ];
}
