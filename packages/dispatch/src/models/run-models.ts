import type { Gateway, GrantOptions } from "@nightloom/gateway";
import { issueOf } from "@nightloom/runs";
import type { StepJournal } from "../journal.ts";
import type { Limits, Models, Output, Repo } from "../site.ts";
import { asModelCall } from "./trace-call.ts";
import { type ModelView, viewModels } from "./view-models.ts";

/** One run's way to the models. */
export type RunModels = {
  gateway: Gateway;
  /** The gateway's origin, for agents. */
  url: string;
  /** What the pool can offer the run now. */
  view(): Promise<ModelView>;
  /** What binds and records each model call that is made for the run. */
  grantOptions(): Omit<GrantOptions, "selector">;
  /** When a model last answered: a sign of life from an agent that prints nothing. */
  lastCallAt(): number;
};

type Parts = {
  models: Models;
  url: string;
  limits: Pick<Limits, "runSpend">;
  repo: Repo;
  journal: StepJournal;
  output: Pick<Output, "tracer" | "keepBodies">;
};

export function openRunModels({ models, url, limits, repo, journal, output }: Parts): RunModels {
  let lastCallAt = 0;
  return {
    gateway: models.gateway,
    url,
    view: async () => (await viewModels(models))(repo),
    lastCallAt: () => lastCallAt,
    grantOptions() {
      const { id, epoch } = journal.run;
      return {
        run: { id, epoch },
        repo: repo.name,
        issue: issueOf(journal.run),
        budgets: () => [{ account: `run:${id}`, limit: limits.runSpend }],
        offline: repo.settings.sandbox.network !== "open",
        providers: repo.settings.providers,
        keepBodies: output.keepBodies,
        onCall(call) {
          lastCallAt = Date.now();
          journal.span.modelCall(asModelCall(call));
          // The gateway knows only of an outage that began in this process. The tracer drops this if there was none.
          const { outcome, selector: key } = call;
          if (outcome === "answered")
            output.tracer.notify({ kind: "pool-back", key, title: `${key} answers again.` });
        },
      };
    },
  };
}
