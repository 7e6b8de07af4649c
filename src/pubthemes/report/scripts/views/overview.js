// The first screen: the groups and themes by size, beside the map.
import { MAP_HINT, PaperMap } from "#map/map.js";
import { link, partLink } from "#shell/address.js";
import { slot } from "#shell/slots.js";
import { bySize } from "#store/selection.js";
import { store } from "#store/store.js";
import { groupHeading, isLone, themeBars, trendBadge } from "#themes/labels.js";
import { empty, h, hue } from "#ui/dom.js";
import { counted, largest } from "#ui/format.js";
import { clusterTiles } from "#views/diseases.js";
import { listing } from "#views/papers.js";
import { summary } from "#views/summary.js";
import { updateSummary } from "#views/updates.js";

/** With more themes than this, each group starts with only its largest. */
const FEW_THEMES = 24;
const FIRST_OF_GROUP = 4;

const map = new PaperMap({ ownsWheel: false });
const ofGroup = (group) => (layer) => layer.theme?.group === group;

function groupBlock(group, selection, most) {
  const themes = bySize(group.themes, selection.size);
  const first = store.themes.length > FEW_THEMES ? FIRST_OF_GROUP : Infinity;
  const lit = (row, at) => map.lights(row, (layer) => layer.theme === themes[at]);
  const block = h(
    "section.group",
    hue(group.colour),
    groupHeading(group, selection),
    !isLone(group) && themeBars(group.id, themes, selection, first, { most, finish: lit }),
  );
  return map.lights(block, ofGroup(group));
}

/** One bar for all the placed papers, cut into groups. */
function shareBar(groups, selection) {
  const parts = groups.map((group) => {
    const size = selection.size(group);
    const part = h("a", {
      href: partLink(isLone(group) ? group.themes[0] : group),
      tabindex: -1,
      title: `${group.title}: ${counted(size, "paper")}`,
      style: `flex:${size};--hue:${group.colour}`,
    });
    return map.lights(part, ofGroup(group));
  });
  return h("div.shares", { "aria-hidden": "true" }, parts);
}

function themesCard(selection) {
  const groups = bySize(store.groups, selection.size);
  const themes = store.themes.filter(selection.size);
  const most = largest(themes.map(selection.size));
  const directions = ["growing", "fading"].filter((direction) =>
    themes.some((theme) => theme.trend?.direction === direction),
  );
  return h(
    "section.card",
    h(
      "header",
      h("h2", `${counted(themes.length, "theme")} in ${counted(groups.length, "group")}`),
      h("span", directions.map(trendBadge)),
      slot("overview", { selection }),
    ),
    groups.length
      ? [shareBar(groups, selection), groups.map((group) => groupBlock(group, selection, most))]
      : empty("No theme has papers that match."),
  );
}

function undivided(selection) {
  return [
    store.clusters.length && h("div.above", clusterTiles(selection, store.review.layout ? 8 : 60)),
    (store.review.layout || !store.clusters.length) &&
      listing({ ...selection, scope: {} }, "papers"),
  ];
}

export function overviewView({ selection }) {
  const { updates, layout } = store.review;
  const mapCard = () =>
    h(
      "section.card.map-card",
      map.show(selection),
      h("p.hint", `${MAP_HINT} Click a dot or a title to open it.`),
    );
  return [
    summary(),
    updates.length &&
      h(
        "p.banner",
        updateSummary(updates.at(-1)),
        h("a.onward", { href: link("updates") }, "See what changed"),
      ),
    store.themes.length
      ? h(layout ? "div.overview" : "div", themesCard(selection), layout && mapCard())
      : undivided(selection),
  ];
}
