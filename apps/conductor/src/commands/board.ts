import { printJson, UsageError, warn } from "@nightloom/cli";
import { handleSignals } from "@nightloom/tracer";
import { boardToken, isPortRefused, openBoard, openBoardOnAnyPort } from "../open-board.ts";
import { type Globals, readConfigOrWarn } from "../open-site.ts";

export async function board({ port, ...options }: Globals & { port?: number }): Promise<void> {
  const config = readConfigOrWarn(options);
  const token = boardToken(config);
  const { url } =
    port === undefined
      ? await openBoardOnAnyPort({ config, options, token }, warn)
      : await openBoard({ config, options, token }, port).catch((error: unknown) => {
          if (!isPortRefused(error)) throw error;
          throw new UsageError(`Port ${port} is not free. Name another with --port, or 0 for any.`);
        });
  handleSignals();
  if (options.json) printJson({ url });
  else console.log(url);
  console.error("Open this link to see the board. Stop with Ctrl-C.");
  await new Promise<never>(() => {});
}
