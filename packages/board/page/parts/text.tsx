import type { ComponentChildren } from "preact";

/** A sentence in which commands stand between backticks. */
export function Advice({ text, look = "advice" }: { text: string; look?: string }) {
  return (
    <p class={look}>{text.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</p>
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
