// Shows the view that the address names, and again whenever the address changes.
import { clusters, data, sets, themes, trends, updates } from "./data.js";
import { byId, copies, fill, h, heading } from "./dom.js";
import { here, link } from "./route.js";
import { prepareSearch } from "./search.js";
import { select } from "./selection.js";
import { setUpToolbar, showFilters } from "./toolbar.js";
import { clusterView, diseasesView, hasDiseases } from "./view-diseases.js";
import { mapView, overviewView } from "./view-overview.js";
import { papersView, unplacedView } from "./view-papers.js";
import { groupView, themeView } from "./view-theme.js";
import { themesView } from "./view-themes.js";
import { trendsView } from "./view-trends.js";
import { updatesView } from "./view-updates.js";

/** A view has a tab if it has a `tab` name, or else lies `under` another's. */
const VIEWS = new Map([
  ["", { make: overviewView, tab: "Overview" }],
  ["map", { make: mapView, tab: themes.length && data.layout && "Map" }],
  ["themes", { make: themesView, tab: themes.length && "Themes" }],
  ["theme", { make: themeView, under: "themes" }],
  ["group", { make: groupView, under: "themes" }],
  ["trends", { make: trendsView, tab: trends && "Trends" }],
  ["diseases", { make: diseasesView, tab: themes.length && hasDiseases && "Diseases" }],
  ["cluster", { make: clusterView, under: themes.length ? "diseases" : "" }],
  ["papers", { make: papersView, tab: (themes.length || clusters.length) && "Papers" }],
  ["unplaced", { make: unplacedView, tab: sets.get("unplaced").size && "Unplaced" }],
  ["updates", { make: updatesView, tab: updates.length && "Updates" }],
  ["methods", { make: () => [], tab: "Methods" }],
]);
const SUBJECT = document.title;
const mainHeading = () => document.querySelector("main > :not([hidden]) h1");

function notFound() {
  return heading("Not in this report", [
    "This address names nothing here. A theme may since have been merged, split or hidden. ",
    h("a", { href: link("") }, "Go to the overview"),
  ]);
}

function show() {
  const place = here();
  const selection = select(place.params);
  const view = VIEWS.get(place.view);
  const current = view?.under ?? place.view;
  fill(
    byId("tabs"),
    [...VIEWS].map(
      ([path, { tab }]) =>
        tab && h("a", { href: link(path), "aria-current": path === current && "page" }, tab),
    ),
  );
  showFilters(place, selection);
  byId("summary").hidden = place.view !== "";
  byId("methods").hidden = place.view !== "methods";
  fill(byId("view"), view?.make({ ...place, selection }) || notFound());
  document.title = place.view ? `${mainHeading().firstChild.textContent} · ${SUBJECT}` : SUBJECT;
  document.body.dataset.view = place.view;
}

let shownPath = here();
addEventListener("popstate", () => {
  const [before, now] = [shownPath, (shownPath = here())];
  const moved = before.view !== now.view || before.id !== now.id || now.view === "papers";
  const focused = document.activeElement.textContent;
  show();
  // A step back or forward has a state, and the browser returns to where it was scrolled.
  if (moved && !history.state) scrollTo(0, 0);
  history.replaceState("seen", "");
  const again =
    !moved && [...byId("view").querySelectorAll("a")].find((a) => a.textContent === focused);
  (again || mainHeading()).focus({ preventScroll: true });
  byId("tabs").scrollLeft = (byId("tabs").querySelector("[aria-current]")?.offsetLeft ?? 0) - 120;
  if (now.view === "map" && now.params.has("paper"))
    document.querySelector(".atlas h3")?.scrollIntoView({ block: "nearest" });
});
addEventListener("beforeprint", () => {
  if (["", "themes", "diseases"].includes(here().view))
    for (const more of document.querySelectorAll("#view .more")) more.click();
});

byId("skip").onclick = () => mainHeading().focus();
copies(byId("copy-methods"), byId("manuscript"));
setUpToolbar(show);
history.replaceState("seen", "");
show();
setTimeout(prepareSearch, 50);
