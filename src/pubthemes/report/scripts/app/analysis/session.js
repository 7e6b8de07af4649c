// Keeping the store as the analysis is on disk, whoever changes it.
import { ask, askForFile } from "#app/server.js";
import { Index } from "#search/index.js";
import { here } from "#shell/address.js";
import { navigate, refresh } from "#shell/router.js";
import { setAnalysis, store } from "#store/store.js";

const POLL_MS = 2000;

/**
 * `state` is the server's, of the revision that the user sees. `stored` is the store's revision,
 * which screening lets lag. `saving` counts the changes under way. `fault` says why the last one was
 * not saved, and `lost` why the server cannot be followed.
 */
export const session = { state: null, stored: "", saving: 0, fault: "", lost: "" };

const events = new EventTarget();
export const onSession = (listener) => events.addEventListener("change", listener);

export function setSession(changes) {
  Object.assign(session, changes);
  events.dispatchEvent(new Event("change"));
}

let papers;
let marker;

function mask(rows = []) {
  const marked = new Uint8Array(store.papers.length);
  for (const row of rows) marked[row] = 1;
  return marked;
}

const source = {
  details: (ids) => ask("details", { ids }),
  file: (format, ids) => askForFile("export", { format, selection: { papers: ids } }),
  async search(text) {
    const found = await ask("search", { text });
    if (found.papersVersion !== papers.version) throw new Error("The papers have just changed.");
    return {
      rows: mask(found.rows),
      inTitle: () => mask(found.inTitle),
      spans: (shown) => marker.spans(shown, found.wanted ?? []),
      problem: found.problem ?? "",
      notes: found.notes ?? [],
    };
  },
};

async function fetchAnalysis() {
  let [held, { state, review }] = await Promise.all([papers ?? ask("papers"), ask("review")]);
  while (held.version !== review.papersVersion) {
    held = await ask("papers");
    if (held.version !== review.papersVersion) ({ state, review } = await ask("review"));
  }
  papers = held;
  marker ??= new Index([], papers.tables);
  setAnalysis({ source, papers, review });
  setSession({ state, stored: state.revision, lost: "" });
}

let loading = Promise.resolve();

/** Fills the store. Calls take turns, so that an older answer never replaces a newer one. */
export function load() {
  loading = loading.then(fetchAnalysis, fetchAnalysis);
  return loading;
}

let checking = false;

/** Shows what another tab or a command has saved, and what screening has left out of the store. */
export async function catchUp() {
  if (checking || session.saving || document.hidden) return;
  checking = true;
  try {
    const { revision } = await ask("state");
    const seen = here().view === "screen" ? session.state.revision : session.stored;
    if (revision !== seen && !session.saving) {
      await load();
      await refresh();
    }
    setSession({ lost: "" });
  } catch (error) {
    setSession({ lost: error.message });
  }
  checking = false;
}

const lags = () => session.stored !== session.state.revision;

/** A link out of screening waits for the decisions, so that no list is shown without them. */
async function followLate(event) {
  const href = event.target.closest("a[href^='#']")?.hash;
  if (!href || !lags() || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await load().catch((error) => setSession({ lost: error.message }));
  await navigate(href);
}

export function keepUp() {
  addEventListener("click", followLate);
  setInterval(catchUp, POLL_MS);
  addEventListener("focus", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  addEventListener("popstate", () => lags() && catchUp());
  addEventListener("beforeunload", (event) => session.saving && event.preventDefault());
}
