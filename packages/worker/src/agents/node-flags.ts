// How Node is started for the agent that comes with the conductor. Left to itself, Node spends a quarter of a
// short turn on collecting garbage while pi loads, and on optimising code that runs only then.

/** pi goes through the sandbox's proxy by itself. Node's own way, which its commands still need, is slow to load. */
const NO_PROXY_CODE = ["--no-use-env-proxy"].filter((flag) => process.allowedNodeEnvironmentFlags.has(flag));

/** Code that goes on running is still optimised. A V8 that lacks one of these says so, and goes on. */
const OPTIMISE_LATER = [
  "--invocation-count-for-maglev=20000",
  "--invocation-count-for-turbofan=100000",
  "--wasm-tiering-budget=1000000000",
];

/** Node's modules come compiled for V8's default flags alone, so those that pi uses are loaded first. */
const BUILT_IN = "assert child_process crypto dns fs/promises http2 readline stream/web worker_threads zlib";

const PRELUDE = `
for (const name of "${BUILT_IN}".split(" ")) process.getBuiltinModule(name);
process.getBuiltinModule("v8").setFlagsFromString("${OPTIMISE_LATER.join(" ")}");
`;

export const NODE_FLAGS: string[] = [
  ...NO_PROXY_CODE,
  "--min-semi-space-size=64",
  `--import=data:text/javascript,${encodeURIComponent(PRELUDE)}`,
];
