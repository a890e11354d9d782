/** The entries of a package, by its manifest. */
export function sourcesOf({ exports, imports }) {
  const targets = Object.values({ ...exports, ...imports });
  return exports ? targets.flatMap((target) => target["@nightloom/source"] ?? []) : ["src/main.ts"];
}
