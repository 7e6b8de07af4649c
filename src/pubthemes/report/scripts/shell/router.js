// Shows the view that the address names, and again whenever the address or the store changes.
import { changed, here, link } from "#shell/address.js";
import { enterStep, recall } from "#shell/memory.js";
import { setUpScheme } from "#shell/scheme.js";
import { showStatus } from "#shell/status.js";
import { setUpToolbar, showToolbar } from "#shell/toolbar.js";
import { views } from "#shell/views.js";
import { detailsShown } from "#store/details.js";
import { select } from "#store/selection.js";
import { store } from "#store/store.js";
import { byId, fill, h, heading } from "#ui/dom.js";
import { listsFilled } from "#ui/lists.js";

const FOCUSABLE = "a, button, select, summary, input:not([name=q])";
const mainHeading = () => byId("view").querySelector("h1");
let turns = 0;
let shown = here();

function notFound() {
  return heading("Not in this report", [
    "This address names nothing here. A theme may since have been split or hidden. ",
    h("a", { href: link("") }, "Go to the overview"),
  ]);
}

/** Sends the address of a merged theme or group on to the one that took its papers. */
function followSuccessors() {
  const place = here();
  const successors = new Map(Object.entries(store.review?.successors ?? {}));
  const changes = [...place.params]
    .filter(([name, id]) => ["theme", "group"].includes(name) && successors.has(id))
    .map(([name, id]) => [name, successors.get(id)]);
  if (successors.has(place.id)) {
    changes.push(["was", place.id]);
    place.id = successors.get(place.id);
  }
  if (changes.length) history.replaceState(history.state, "", changed(changes, place));
}

/** Resolves to false if a later call overtook this one. */
async function render() {
  const turn = ++turns;
  document.body.ariaBusy = true;
  followSuccessors();
  const place = here();
  const view = views.find(({ path }) => path === place.view);
  const selecting = store.review && !view?.standalone;
  const params = view?.unfiltered ? new URLSearchParams() : place.params;
  let selection;
  let failure;
  try {
    selection = selecting && (await select(params, view?.scope?.(place)));
  } catch (error) {
    failure = heading("The search could not be made", error.message);
  }
  if (turn !== turns) return false;
  const possible = view?.standalone || selection;
  showToolbar(place, view, selection);
  showStatus(place, view, selection);
  fill(byId("view"), failure || (possible && view?.make({ ...place, selection })) || notFound());
  const names = [place.view && mainHeading().firstChild.textContent, store.review?.summary.subject];
  document.title = [...names.map((name) => name?.slice(0, 80)), "pubthemes"]
    .filter(Boolean)
    .join(" · ");
  document.body.dataset.view = place.view;
  return true;
}

/** Returns a function that gives the focus to the like of the control that has it now. */
function keepFocus() {
  const nameOf = (node) => `${node.tagName} ${node.ariaLabel ?? node.textContent}`;
  const alike = (name) =>
    [...document.querySelectorAll(FOCUSABLE)].filter((node) => nameOf(node) === name);
  const focused = document.activeElement;
  const name = focused.matches(FOCUSABLE) && nameOf(focused);
  const at = name && alike(name).indexOf(focused);
  return () => {
    if (focused.isConnected) return;
    ((name && alike(name)[at]) || mainHeading()).focus({ preventScroll: true });
  };
}

async function show(scroll, focus) {
  if (!(await render())) return;
  scrollTo(0, scroll);
  focus();
  finish(turns, scroll, scrollY);
  await detailsShown();
}

/** When what is out of sight has come too. The page had been scrolled as far as `reached`. */
async function finish(turn, scroll, reached) {
  await listsFilled();
  await detailsShown();
  if (turn !== turns) return;
  // Until its abstracts came, a list was too short to be scrolled so far.
  if (scroll && (reached < scroll || scrollY !== scroll)) scrollTo(0, scroll);
  document.body.ariaBusy = false;
}

/** Shows the present view again from the store, keeping the scroll, the focus and opened lists. */
export const refresh = () => show(scrollY, keepFocus());

function arrive() {
  const [before, now] = [shown, here()];
  shown = now;
  const listed = ({ view, params }) =>
    view === "papers" && String([...params].filter(([name]) => name !== "sort"));
  const moved = before.view !== now.view || before.id !== now.id || listed(before) !== listed(now);
  const seen = enterStep();
  const inToolbar = byId("filters").contains(document.activeElement);
  const toHeading = () => mainHeading().focus({ preventScroll: true });
  const fresh = moved ? 0 : scrollY;
  return show(
    seen ? (recall("scroll") ?? 0) : fresh,
    moved && !inToolbar ? toHeading : keepFocus(),
  );
}

/** Goes to an address. With `replace`, the present step in history is not kept. */
export function navigate(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  return arrive();
}

/** Shows the first view. Views and slots are added before this. */
export function start() {
  addEventListener("popstate", arrive);
  addEventListener("beforeprint", () => {
    for (const more of document.querySelectorAll("#view :is(.more, .next)")) more.showAll();
  });
  addEventListener("afterprint", refresh);
  byId("skip").onclick = () => mainHeading().focus();
  setUpScheme();
  setUpToolbar(navigate);
  shown = here();
  enterStep();
  return show(recall("scroll") ?? 0, () => {});
}
