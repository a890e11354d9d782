import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/** undici takes a tenth of a second to load, which a command that calls no provider should not pay. */
export function loadUndici(): typeof import("undici") {
  return require("undici");
}
