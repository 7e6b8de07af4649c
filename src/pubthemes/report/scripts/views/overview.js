// The first screen: the groups and themes by size, beside the map.
import { mapHint, PaperMap } from "#map/map.js";
import { link, partLink } from "#shell/address.js";
import { slot } from "#shell/slots.js";
import { bySize } from "#store/selection.js";
import { store } from "#store/store.js";
import { groupHeading, isLone, SOUNDNESS, themeBars, trendBadge } from "#themes/labels.js";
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
    const shown = isLone(group) ? group.themes[0] : group;
    const part = h("a", {
      href: partLink(shown),
      tabindex: -1,
      title: `${shown.title}: ${counted(size, "paper")}`,
      style: `flex:${size};--hue:${group.colour}`,
    });
    return map.lights(part, ofGroup(group));
  });
  return h("div.shares", { "aria-hidden": "true" }, parts);
}

function arrangement(groups, lone) {
  if (!groups) return "";
  return lone
    ? `: ${counted(groups, "group")}, and ${lone} alone`
    : ` in ${counted(groups, "group")}`;
}

function themesCard(selection) {
  const groups = bySize(store.groups, selection.size);
  const lone = groups.filter(isLone).length;
  const themes = store.themes.filter(selection.size);
  const most = largest(themes.map(selection.size));
  const directions = ["growing", "fading"].filter((direction) =>
    themes.some((theme) => theme.trend?.direction === direction),
  );
  return h(
    "section.card",
    h(
      "header",
      h("h2", counted(themes.length, "theme"), arrangement(groups.length - lone, lone)),
      h("span", directions.map(trendBadge)),
      slot("overview", { selection }),
    ),
    groups.length
      ? [
          shareBar(groups, selection),
          themes.some((theme) => theme.soundness) &&
            h(
              "p.hint",
              { title: SOUNDNESS },
              "Strong, moderate and weak rate the grouping, not the evidence.",
            ),
          groups.map((group) => groupBlock(group, selection, most)),
        ]
      : empty("No theme has papers that match."),
  );
}

/** With no themes to show, the overview is itself the list, unless only diseases were asked for. */
export function overviewScope() {
  const { themes, clusters, review } = store;
  return themes.length || (clusters.length && !review.undivided) ? undefined : {};
}

function withoutThemes(selection) {
  const { clusters, review } = store;
  const onward = (path, text) => h("a.onward", { href: link(path) }, text);
  return [
    review.undivided &&
      h(
        "p.banner",
        h("b", "These papers do not divide into themes. "),
        "They can still be searched, filtered and compared.",
        review.layout && onward("map", "Map"),
        onward("evidence", "Evidence map"),
      ),
    clusters.length && h("div.above", clusterTiles(selection, selection.scope ? 8 : 60)),
    selection.scope && listing(selection, "papers"),
  ];
}

export function overviewView({ selection }) {
  const { updates, layout } = store.review;
  const mapCard = () =>
    h("section.card.map-card", map.show(selection), mapHint("Click a dot or a title to open it."));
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
      : withoutThemes(selection),
  ];
}
