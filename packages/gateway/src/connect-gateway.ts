import type { Asked } from "./ask.ts";
import { current } from "./current.ts";
import type { Answer, Grant, GrantOptions, Question } from "./grant.ts";
import { loadUndici } from "./load-undici.ts";
import { errorMessage } from "./protocols/index.ts";
import { ASK_PATH } from "./server/remote-question.ts";
import { startTally } from "./tally.ts";

const GREETING_TIMEOUT = 2000;

/** Where a gateway runs, and its own token. */
export type GatewayAddress = { url: string; token: string };

type RemoteGrant = Omit<Grant, "token" | "inFlight">;

/** A gateway in another process. Its grants have the same budgets and failover, but no token. */
export type RemoteGateway = { grant(options: GrantOptions): RemoteGrant };

/** Connects to a running gateway. Rejects if it does not answer in time or refuses the token. */
export async function connectGateway(address: GatewayAddress): Promise<RemoteGateway> {
  await send(address, "/v1/models", undefined, AbortSignal.timeout(GREETING_TIMEOUT));
  return { grant: (terms) => remoteGrant(address, terms) };
}

function remoteGrant(address: GatewayAddress, terms: GrantOptions): RemoteGrant {
  const { record, ...tally } = startTally(terms);
  const revoked = new AbortController();

  async function ask({ signal, ...question }: Question): Promise<Answer> {
    const ended = AbortSignal.any([revoked.signal, signal ?? []].flat());
    const body = { terms: { ...terms, budgets: current(terms.budgets) }, question };
    const { answer, call, refusal } = await send(address, ASK_PATH, body, ended)
      .then((text): Asked => JSON.parse(text))
      .catch(({ message }: Error): Asked => {
        const cause = ended.aborted ? "cancelled" : "unreachable";
        return { answer: { kind: "failed", cause, message, cost: 0 } };
      });
    if (call) record(call, refusal);
    return answer;
  }

  return { ...tally, ask, revoke: async () => revoked.abort() };
}

async function send({ url, token }: GatewayAddress, path: string, body: unknown, signal: AbortSignal) {
  try {
    const reply = await loadUndici().request(new URL(path, url), {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
      headersTimeout: 0,
      signal,
    });
    const text = await reply.body.text();
    if (reply.statusCode !== 200) throw new Error(errorMessage(text));
    return text;
  } catch (error) {
    throw new Error(`The gateway at ${url} gave no answer: ${(error as Error).message}`, { cause: error });
  }
}
