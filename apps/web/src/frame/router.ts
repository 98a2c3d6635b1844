import { createStore, type Readable } from "./store.js";

/** The query string. `?session=ID` is also what Telegram's /dashboard opens. */
export interface Place {
  session?: string;
  view?: string;
}

export interface Router extends Readable<Place> {
  go(place: Place): void;
}

const here = (): Place => Object.fromEntries(new URLSearchParams(location.search));

export const addressOf = (place: Place): string =>
  `/?${new URLSearchParams({ ...place })}`.replace(/\?$/, "");

export function createRouter(): Router {
  const store = createStore(here());
  addEventListener("popstate", () => store.set(here()));
  return {
    ...store,
    go(place) {
      // Back leaves a session, rather than stepping through its tabs.
      const step = place.session === store.get().session ? "replaceState" : "pushState";
      history[step](null, "", addressOf(place));
      store.set(place);
    },
  };
}
