import { StoreError } from "./store-error.ts";

/** Checks a database URL, and returns it without its password and parameters, for messages. */
export function printableUrl(database: string): string {
  const url = URL.parse(database);
  // An "@" past the host means that a "/", "?" or "#" cut a password short, and part of it would be printed.
  if (!url || !/^postgres(ql)?:\/\//.test(url.href) || (url.pathname + url.search + url.hash).includes("@")) {
    throw new StoreError(
      "misconfigured",
      "database is not a PostgreSQL URL",
      "Write postgres://USER@HOST:5432/NAME, and percent-encode any / ? # or @ in a password or a parameter.",
    );
  }
  return `postgres://${url.username && `${url.username}@`}${url.host}${url.pathname}`;
}
