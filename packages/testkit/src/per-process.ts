/** Makes a value once a process. A module's own variable would be made again for each test file. */
export function perProcess<T>(name: string, make: () => T): T {
  const values = globalThis as Record<symbol, T | undefined>;
  const key = Symbol.for(`nightloom-testkit-${name}`);
  values[key] ??= make();
  return values[key];
}
