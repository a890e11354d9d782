import { withFlags } from "@nightloom/format/browser";
import type { ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import { Night } from "./night.ts";

/** A sentence in which commands stand between backticks. */
export function Advice({ text, look = "advice" }: { text: string; look?: string }) {
  const parts = withFlags(text, useContext(Night)?.flags ?? "").split("`");
  return <p class={look}>{parts.map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</p>;
}

const LONG = 900;

/** Text from a person or a model, in paragraphs and blocks of code. Unless it is `whole`, the rest is a press away. */
export function LongText({ text, whole = false }: { text: string; whole?: boolean }) {
  const [isOpen, setOpen] = useState(whole);
  const isLong = !whole && text.length > 1.3 * LONG;
  const shown = isLong && !isOpen ? `${text.slice(0, LONG).toWellFormed()}…` : text;
  const parts = shown
    .split(/^ {0,3}```[\w+-]*[ \t\r]*$/m)
    .map((part) => part.replace(/^\s*\n/, "").trimEnd());
  return (
    <div class="long-text">
      {parts.map(
        (part, at) =>
          part &&
          (at % 2 ? (
            <pre key={at} class="prose mono">
              {part}
            </pre>
          ) : (
            part.split(/\n\s*\n/).map((paragraph, place) => (
              <p key={`${at} ${place}`} class="prose">
                {paragraph}
              </p>
            ))
          )),
      )}
      {isLong && (
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Show less" : "Show all"}
        </button>
      )}
    </div>
  );
}

/** A link to the forge, or plain text where there is no web address. */
export function Outside({ url, children }: { url?: string; children: ComponentChildren }) {
  if (!url) return <span>{children}</span>;
  return (
    <a href={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

type PanelProps = { title: string; aside?: ComponentChildren; children: ComponentChildren };

export function Panel({ title, aside, children }: PanelProps) {
  return (
    <section class="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}
