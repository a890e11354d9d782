import { useState } from "preact/hooks";
import type { Overview } from "../../src/answers.ts";
import { canAct } from "../api.ts";
import { Advice } from "../parts/text.tsx";
import { OutcomeLine } from "./outcome.tsx";
import { useAction } from "./use-action.ts";

/** Says what is paused, and lets a person pause and resume all work or one repository's. */
export function Pause({ paused, repos }: Pick<Overview, "paused" | "repos">) {
  const { take, outcome } = useAction();
  const [chosen, setChosen] = useState("");
  const work = paused.all ? "All work" : paused.repos.length > 0 && `Work on ${paused.repos.join(", ")}`;
  if (!canAct())
    return work && <Advice text={`${work} is paused until \`conductor resume\`.`} look="notice warn" />;

  // Two buttons, since a double click on one that changes its meaning would undo itself.
  const repo = chosen || undefined;
  return (
    <section class="actions pause" aria-label="Pause">
      <div class="buttons">
        {repos.length > 1 && (
          <select
            aria-label="Repository"
            value={chosen}
            onChange={({ currentTarget }) => setChosen(currentTarget.value)}
          >
            <option value="">all repositories</option>
            {repos.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
        <button type="button" onClick={() => take({ kind: "pause", repo })}>
          Pause
        </button>
        {work && (
          <button type="button" class="primary" onClick={() => take({ kind: "resume", repo })}>
            Resume
          </button>
        )}
        <div role="status">{outcome && <OutcomeLine outcome={outcome} />}</div>
      </div>
      {work && <p class="notice warn">{work} is paused. Nothing new starts, and nothing is merged.</p>}
    </section>
  );
}
