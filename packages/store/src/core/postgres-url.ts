import { StoreError } from "./store-error.ts";

/** Checks a database URL, and returns it without its password and parameters, for messages. */
export function printableUrl(database: string): string {
  const url = URL.parse(database);
  // An unescaped "/", "?" or "#" in a password ends the host early, and would put the rest in the open.
  const isSplit = url && !url.password && (url.pathname + url.search + url.hash).includes("@") && url.port;
  if (!url || !/^postgres(ql)?:\/\//i.test(url.href) || isSplit || url.hash || url.pathname.includes("@")) {
    throw new StoreError(
      "misconfigured",
      "database is not a PostgreSQL URL",
      "Write postgres://USER@HOST:5432/NAME, and percent-encode any / ? # or @ in a password.",
    );
  }
  return `postgres://${url.username && `${url.username}@`}${url.host}${url.pathname}`;
}
