// Runs an agent until the test that started it sends SIGKILL.
import { openMirror, openWorkingCopy } from "../src/index.ts";

const { mirrorFolder, options, turn } = JSON.parse(process.argv[2] ?? "");
const mirror = await openMirror({ folder: mirrorFolder, remote: () => ({ url: "" }), env: options.hostEnv });
await (await openWorkingCopy({ ...options, mirror })).runAgent(turn);
