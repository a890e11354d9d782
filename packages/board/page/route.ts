// Where the reader is. All of it is in the address, so that going back and reloading lose nothing.
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { keepActingToken } from "./api.ts";

/** The parts of an address such as `#/runs/ID/diff`. `visit` counts the moves. */
export type Route = { view: string; id?: string; tab?: string; visit: number };

/** How far a list was scrolled, and the link by which it was left. */
const places = new Map<string, { top: number; link: string | undefined }>();

function readRoute(visit: number): Route {
  keepActingToken();
  const [view = "", id, tab] = (location.hash.split("?")[0] ?? "").split("/").slice(1);
  return { view, id, tab, visit };
}

/** Follows the address. A list comes back at its place, and anything else starts at its top. */
export function useRoute(main: RefObject<HTMLElement | null>): Route {
  const [route, setRoute] = useState(() => readRoute(0));
  useEffect(() => {
    history.scrollRestoration = "manual";
    addEventListener("hashchange", ({ oldURL }) => {
      const link = main.current?.querySelector("a:focus")?.getAttribute("href") ?? undefined;
      places.set(new URL(oldURL).hash || "#/", { top: scrollY, link });
      setRoute(({ visit }) => readRoute(visit + 1));
    });
  }, []);

  const lastId = useRef(route.id);
  useLayoutEffect(() => {
    const isOtherTab = route.id !== undefined && route.id === lastId.current;
    lastId.current = route.id;
    if (route.visit === 0 || isOtherTab) return;
    const place = route.id ? undefined : places.get(location.hash || "#/");
    const links = [...(main.current?.querySelectorAll("a") ?? [])];
    // The link that was followed is gone, and the keyboard would be left nowhere.
    const focused = links.find((link) => link.getAttribute("href") === place?.link) ?? main.current;
    focused?.focus({ preventScroll: true });
    scrollTo(0, place?.top ?? 0);
  }, [route]);
  return route;
}

/** A view's own choices, kept in the address without adding to the history. */
export function useChoices<Choices extends Record<string, string>>(
  defaults: Choices,
): [Choices, (changes: Partial<Choices>) => void] {
  const [choices, setChoices] = useState<Choices>(() => ({
    ...defaults,
    ...Object.fromEntries(new URLSearchParams(location.hash.split("?")[1])),
  }));
  function choose(changes: Partial<Choices>): void {
    const next: Choices = { ...choices, ...changes };
    const query = new URLSearchParams(
      Object.entries(next).filter(([name, value]) => value !== defaults[name]),
    );
    history.replaceState(null, "", `${location.hash.split("?")[0]}${query.size > 0 ? `?${query}` : ""}`);
    setChoices(next);
  }
  return [choices, choose];
}
