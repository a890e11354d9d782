import { shortCommit } from "@nightloom/format/browser";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RunDetail } from "../../src/answers.ts";
import { canAct } from "../api.ts";
import { nameOf, runLink } from "../format.ts";
import { Night, nextToSee } from "../parts/night.ts";
import { Advice } from "../parts/text.tsx";
import { ANSWER, type Choice, choicesFor } from "./choices.ts";
import { OutcomeLine } from "./outcome.tsx";
import { useAction } from "./use-action.ts";
import type { Seen } from "./use-seen.ts";

/** What a person can do with a run, what came of it, and the way to the next one. */
export function RunActions({
  detail: { run, base = "the base", now },
  seen,
}: {
  detail: RunDetail;
  seen: Seen;
}) {
  const { take, outcome, forget } = useAction();
  const [opened, setOpened] = useState<string>();
  const [text, setText] = useState("");
  const result = useRef<HTMLDivElement>(null);

  const offers = canAct() ? run.offers : [];
  const choices = offers.flatMap((offer) => choicesFor(offer, { commit: shortCommit(seen.commit), base }));
  const open = choices.find(({ label }) => label === (opened ?? ANSWER.label));

  async function choose(choice: Choice): Promise<void> {
    const answer = await take({
      ...choice.action(text),
      run: run.id,
      commit: seen.commit,
      stamp: seen.stamp,
    });
    if (!answer) return;
    // The button goes, and from here the next run is one step away.
    result.current?.focus();
    if (answer.state === "refused" || answer.state === "unknown") return;
    seen.acted();
    setOpened(undefined);
    setText("");
  }

  // Once an action is on the run's record, that tells how it goes on.
  const isUnrecorded = outcome?.state === "refused" || outcome?.state === "unknown";
  const shown = isUnrecorded ? outcome : (run.action ?? outcome);
  return (
    <section class="actions" aria-label="Actions">
      {canAct() && seen.isBehind && (
        <div class="notice warn" role="alert">
          <p>
            {seen.commit === run.commit
              ? "This run has changed since you opened it."
              : `The commit has moved from ${shortCommit(seen.commit) || "none"} to ${shortCommit(run.commit)} since you opened this run.`}{" "}
            The page now shows how it stands.
          </p>
          <button
            type="button"
            onClick={() => {
              seen.catchUp();
              forget();
              result.current?.focus();
            }}
          >
            I have looked again
          </button>
        </div>
      )}
      {open === ANSWER && <Form choice={open} text={text} setText={setText} submit={choose} />}
      <div class="buttons">
        {choices.map(
          (choice, at) =>
            (choice !== ANSWER || open !== ANSWER) && (
              <button
                key={choice.label}
                type="button"
                class={at === 0 && !open && offers[0] !== "cancel" ? "primary" : ""}
                aria-expanded={choice.form && choice === open}
                onClick={() => (choice.form ? setOpened(choice.label) : choose(choice))}
              >
                {choice.label}
              </button>
            ),
        )}
      </div>
      {open && open !== ANSWER && (
        <Form
          key={open.label}
          choice={open}
          text={text}
          setText={setText}
          submit={choose}
          close={() => setOpened(undefined)}
        />
      )}
      {!canAct() && run.offers.length > 0 && (
        <Advice text="This link is read-only. `conductor board --act` prints one that can act." />
      )}
      <div ref={result} class="result" tabIndex={-1}>
        <div role="status">{shown && <OutcomeLine outcome={shown} now={now} />}</div>
        <Next after={run.id} hasActed={outcome !== undefined && !isUnrecorded} />
      </div>
    </section>
  );
}

type FormProps = {
  choice: Choice;
  text: string;
  setText(text: string): void;
  submit(choice: Choice): void;
  /** Given when a button has opened it, and it is to take the focus. */
  close?(): void;
};

function Form({ choice, text, setText, submit, close }: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  // Not its button: a key that is held down must not merge. At once, or it would undo a Tab pressed meanwhile.
  useLayoutEffect(() => {
    if (close) (form.current?.querySelector("textarea") ?? form.current)?.focus();
  }, []);
  const { prompt, submit: label, takesText } = choice.form ?? {};
  return (
    <form
      ref={form}
      tabIndex={-1}
      onSubmit={(event) => {
        event.preventDefault();
        submit(choice);
      }}
    >
      {takesText ? (
        <label>
          {prompt}
          <textarea
            required
            rows={3}
            value={text}
            onInput={({ currentTarget }) => {
              // An empty answer would allow a held change.
              currentTarget.setCustomValidity(currentTarget.value.trim() ? "" : "Write something first.");
              setText(currentTarget.value);
            }}
          />
        </label>
      ) : (
        <p>{prompt}</p>
      )}
      <div class="buttons">
        <button type="submit" class="primary">
          {label}
        </button>
        {close && (
          <button type="button" onClick={close}>
            Not now
          </button>
        )}
      </div>
    </form>
  );
}

function Next({ after, hasActed }: { after: string; hasActed: boolean }) {
  const night = useContext(Night);
  if (!night) return null;
  const next = nextToSee(night, after);
  if (next)
    return (
      <a class="next" href={runLink(next.id)}>
        Next: {nameOf(next)} <bdi>{next.title}</bdi>
      </a>
    );
  if (!hasActed) return null;
  return (
    <a class="next" href="#/">
      {night.needsYou.holds.length > 0
        ? "Next: the held issues"
        : "No other run needs you. Back to the overview"}
    </a>
  );
}
