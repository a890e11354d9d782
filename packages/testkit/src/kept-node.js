// Runs one command of a built bin after another, as `runBin` asks. Its libraries are loaded and compiled only once.
// A command is over when its process would have ended: when the event loop is empty. A signal, a crash or
// `process.exit` ends this process for real.
const UNSETTLED = 13;
let commands = 0;

const listeners = () =>
  [process, process.stdout].flatMap((emitter) =>
    emitter
      .eventNames()
      .flatMap((name) => emitter.listeners(name).map((heard) => ({ emitter, name, heard }))),
  );

process.on("message", async ({ bin, main, args, cwd, env, mark }) => {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.argv = [process.execPath, bin, ...args];
  const startedAt = performance.now();
  process.uptime = () => (performance.now() - startedAt) / 1000;
  const before = new Set(listeners().map(({ heard }) => heard));
  let isSettled = false;

  process.once("beforeExit", () => {
    const code = isSettled ? (process.exitCode ?? 0) : UNSETTLED;
    for (const { emitter, name, heard } of listeners().filter(({ heard }) => !before.has(heard))) {
      emitter.off(name, heard);
      if (name === "exit") heard(code);
    }
    process.exitCode = undefined;
    process.chdir("/");
    process.channel?.ref();
    for (const stream of [process.stdout, process.stderr]) stream.write(`${mark}${code}\n`);
  });
  process.channel.unref();
  await import(commands++ === 0 ? bin : `${main}?${commands}`);
  isSettled = true;
});
process.on("disconnect", () => process.exit());
