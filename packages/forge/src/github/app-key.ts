import { createPrivateKey } from "node:crypto";
import { ForgeError } from "../core/forge-error.ts";

// systemd drops the backslash of an unquoted `\n`. A key's lines are 64 characters long, so each `n` can be found.
const WITHOUT_BACKSLASHES = /^(-----BEGIN [A-Z ]+-----)n(\S+)n(-----END [A-Z ]+-----)n?$/;

/** An App's private key from an environment variable, where its line ends are often written as `\n`. */
export function readAppKey(typed: string): string {
  const pem = typed
    .replaceAll("\\n", "\n")
    .trim()
    .replace(WITHOUT_BACKSLASHES, (_, first, lines, last) =>
      [first, lines.replace(/(.{64})n/g, "$1\n"), last].join("\n"),
    );
  try {
    return createPrivateKey(pem).export({ type: "pkcs8", format: "pem" }).toString();
  } catch {
    throw new ForgeError(
      "refused",
      "the App's private key cannot be read; give the whole .pem file that GitHub made, and in systemd's keys.env put it in single quotes",
    );
  }
}
