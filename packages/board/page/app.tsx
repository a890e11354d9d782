import { counted } from "@nightloom/format/browser";
import { useEffect, useRef } from "preact/hooks";
import type { Overview } from "../src/answers.ts";
import type { Answer } from "./api.ts";
import { Loaded } from "./parts/loaded.tsx";
import { Night } from "./parts/night.ts";
import { useRoute } from "./route.ts";
import { RunView } from "./run/run-view.tsx";
import { useAnswer } from "./use-answer.ts";
import { OverviewView } from "./views/overview.tsx";
import { RunsView } from "./views/runs.tsx";
import { SpendView } from "./views/spend.tsx";

const VIEWS = { "": "Overview", runs: "Runs", spend: "Spend" };

export function App() {
  const main = useRef<HTMLElement>(null);
  const { view: asked, id, tab, visit } = useRoute(main);
  const view = Object.hasOwn(VIEWS, asked) ? asked : "";
  const overview = useAnswer<Overview>("overview");

  const waiting = overview.data?.needsYou.total;
  useEffect(() => {
    document.title = waiting ? `(${waiting}) Nightloom` : "Nightloom";
  }, [waiting]);

  return (
    <Night.Provider value={overview.data}>
      <header class="top">
        <button type="button" class="skip" onClick={() => main.current?.focus()}>
          Skip to content
        </button>
        <span class="brand">
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M10 2a10 10 0 1 0 12 12A9 9 0 0 1 10 2" />
          </svg>
          Nightloom
        </span>
        <nav aria-label="Views" class="tabs">
          {Object.entries(VIEWS).map(([path, name]) => (
            <a key={path} href={`#/${path}`} aria-current={path === view && "page"}>
              {name}
            </a>
          ))}
        </nav>
        <Pulse {...overview} />
      </header>
      <main ref={main} tabIndex={-1}>
        {view === "" && <Loaded answer={overview}>{(data) => <OverviewView {...data} />}</Loaded>}
        {view === "runs" && (id ? <RunView key={id} id={id} tab={tab} /> : <RunsView key={visit} />)}
        {view === "spend" && <SpendView key={visit} />}
      </main>
    </Night.Provider>
  );
}

function pulseOf({ data, error }: Answer<Overview>): [tone: string, text: string] {
  if (error) return ["bad", "No contact"];
  if (!data) return ["plain", "Connecting"];
  const { length } = data.conductors;
  if (length === 0) return ["plain", "No conductor is running"];
  return ["good", `${length === 1 ? "Conductor" : counted(length, "conductor")} running`];
}

function Pulse(answer: Answer<Overview>) {
  const [tone, text] = pulseOf(answer);
  return (
    <span class="pulse" role="status" title={answer.data?.conductors.join(", ")}>
      <i class={`dot ${tone}`} />
      {text}
    </span>
  );
}
