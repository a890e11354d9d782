// Tells requests from talk, with one call to a cheap model.
import type { SlotDescription } from "@nightloom/gateway";
import { issueOf, type Run } from "@nightloom/runs";
import { intentPrompt, readIntents } from "../conversation/intent.ts";
import type { Repo, Site } from "../site.ts";
import { type Remark, sortedKey } from "./remarks.ts";

const MOST_A_CALL = 30;
/** Room for a model that thinks first. */
const MOST_TOKENS = 2000;
/** The pass waits for it. */
const TIMEOUT_MS = 30_000;

/** Gives the keys that record what each remark wants, and why the model did not say, if it did not. */
export async function sortRemarks(
  { models, limits }: Pick<Site, "models" | "limits">,
  repo: Repo,
  run: Run,
  unsorted: Remark[],
): Promise<{ keys: string[]; problem: string | undefined }> {
  const remarks = unsorted.slice(0, MOST_A_CALL);
  const { providers } = repo.settings;
  const findReady = async (selector: string): Promise<SlotDescription[]> =>
    (await models.gateway.describe(selector, { providers })).filter(({ state }) => state === "ready");
  const [cheapest] = (await findReady("pool")).sort((a, b) => a.price.output - b.price.output);
  // The weakest tier is the cheapest model that the user trusts with work.
  const weakest = models.tiers[0] && `@${models.tiers[0].name}`;
  const selector = weakest && (await findReady(weakest)).length > 0 ? weakest : cheapest?.model;
  if (!selector)
    return { keys: remarks.map((remark) => sortedKey(remark, [])), problem: "no model is ready" };

  const grant = models.gateway.grant({
    selector,
    providers,
    run: { id: run.id, epoch: run.epoch },
    repo: repo.name,
    issue: issueOf(run),
    budgets: [{ account: `run:${run.id}`, limit: limits.runSpend }],
  });
  const question = {
    prompt: intentPrompt(remarks),
    maxTokens: MOST_TOKENS,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  };
  const answer = await grant.ask(question).finally(() => grant.revoke());
  const intents = readIntents(answer.kind === "answered" ? answer.text : "", remarks.length);
  const unclear = intents.some((words) => words.length === 0)
    ? "the model's answer was not clear"
    : undefined;
  return {
    keys: remarks.map((remark, at) => sortedKey(remark, intents[at] ?? [])),
    problem: answer.kind === "failed" ? answer.message : unclear,
  };
}
