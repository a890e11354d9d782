/** The value of a setting that may be given as a function, so that it can change while a gateway runs. */
export function current<T>(setting: T | (() => T)): T {
  return typeof setting === "function" ? (setting as () => T)() : setting;
}
