import { once } from "node:events";
import type { runBin } from "@nightloom/testkit";

/** The URL that `pool serve` prints. Rejects with what it said if it ends before that. */
export async function urlOf(serving: ReturnType<typeof runBin>): Promise<string> {
  const ended = serving.then(({ stderr }) => Promise.reject(new Error(`pool serve ended: ${stderr}`)));
  const [line] = await Promise.race([once(serving.stdout, "data"), ended]);
  return String(line).replace("Listening on ", "").trim();
}
