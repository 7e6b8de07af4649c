// The views, by the first part of their address.
import { store } from "#store/store.js";
import { clusterView, diseasesView } from "#views/diseases.js";
import { duplicatesView } from "#views/duplicates.js";
import { evidenceFacets, evidenceView } from "#views/evidence.js";
import { mapView } from "#views/map.js";
import { methodsView } from "#views/methods.js";
import { overviewScope, overviewView } from "#views/overview.js";
import { papersScope, papersView, unplacedScope, unplacedView } from "#views/papers.js";
import { groupView, subthemeView, themeView } from "#views/theme.js";
import { themesView } from "#views/themes.js";
import { trendsView } from "#views/trends.js";
import { updatesView } from "#views/updates.js";

/**
 * A view has:
 * - `make({ view, id, params, selection })`: its nodes with one h1, or null if there is no such thing
 * - `tab`, the name of its tab, which is shown `when()` that holds; or `under()`, another view's path
 * - `scope(place)`, if it lists papers: the values of facets that confine the list
 * - `unfiltered`, if search and filters do not apply; `standalone`, if it needs no analysis
 */
export const views = [];

/** Adds a view before the one with the path `before`, or else at the end. */
export function addView(path, view, before) {
  const at = views.findIndex((other) => other.path === before);
  views.splice(at < 0 ? views.length : at, 0, { path, ...view });
}

const hasThemes = () => store.themes.length;
const partView = (kind, make, under) =>
  addView(kind, { make, under, scope: ({ id }) => ({ [kind]: id }) });

addView("", { make: overviewView, tab: "Overview", scope: overviewScope });
addView("map", { make: mapView, tab: "Map", when: () => store.review.layout });
addView("themes", { make: themesView, tab: "Themes", when: () => store.review.hasThemes });
partView("theme", themeView, () => "themes");
partView("subtheme", subthemeView, () => "themes");
partView("group", groupView, () => "themes");
addView("trends", { make: trendsView, tab: "Trends", when: () => store.review.years.length > 1 });
addView("evidence", {
  make: evidenceView,
  tab: "Evidence",
  when: () => evidenceFacets().length > 1,
});
addView("diseases", {
  make: diseasesView,
  tab: "Diseases",
  when: () => hasThemes() && store.clusters.length,
});
partView("cluster", clusterView, () => (hasThemes() ? "diseases" : ""));
addView("papers", { make: papersView, tab: "Papers", scope: papersScope });
addView("unplaced", {
  make: unplacedView,
  tab: "Unplaced",
  when: () => store.review.summary.unplaced,
  scope: unplacedScope,
});
addView("updates", { make: updatesView, tab: "Updates", when: () => store.review.updates.length });
addView("duplicates", { make: duplicatesView, under: () => "", unfiltered: true });
addView("methods", { make: methodsView, tab: "Methods", unfiltered: true });
