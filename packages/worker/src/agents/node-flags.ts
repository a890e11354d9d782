// How Node is started for the agent that comes with the conductor.

/** pi goes through the sandbox's proxy by itself. Node's own way, which its commands still need, is slow to load. */
const OF_NODE = ["--no-use-env-proxy"].filter((flag) => process.allowedNodeEnvironmentFlags.has(flag));

/**
 * A fifth of a short turn goes on collecting garbage while pi loads, and on optimising code that runs only then.
 * So its heap begins at the size that it will reach, and code is optimised only once it has run for longer.
 */
const OF_V8 = [
  "--min-semi-space-size=32",
  "--initial-old-space-size=128",
  "--invocation-count-for-maglev=20000",
  "--invocation-count-for-turbofan=100000",
  "--wasm-tiering-budget=1000000000",
];

/** Node does not start with a flag that its V8 lacks, and V8 promises none. These are tried on Node 22 to 26. */
const NEWEST_TRIED = 26;

export const NODE_FLAGS: string[] = [
  ...OF_NODE,
  ...(Number.parseInt(process.versions.node, 10) <= NEWEST_TRIED ? OF_V8 : []),
];
