// The first screen, and the map on its own: the groups and themes by size beside the papers.
import { bars, themeBadges, trendBadge, trendOf } from "./charts.js";
import { clusters, data, groups, papers, themes, updates } from "./data.js";
import { counted, dot, empty, h, hue, largest, number } from "./dom.js";
import { PaperMap } from "./map.js";
import { CONFIDENCE, paperItem } from "./paper.js";
import { paperList } from "./paper-list.js";
import { changed, link } from "./route.js";
import { bySize } from "./selection.js";
import { clusterTiles } from "./view-diseases.js";
import { updateSummary } from "./view-updates.js";

const MAP_HINT = "Each dot is a paper, and similar papers lie close together.";
const maps = data.layout &&
  themes.length && {
    small: new PaperMap({ ownsWheel: false }),
    large: new PaperMap({ ownsWheel: true }),
  };

/** Makes the map show only some themes while an element is pointed at or has the focus. */
function lights(node, map, litBy) {
  if (!map) return node;
  const update = (event) => {
    const lit = litBy(event.target);
    if (lit !== map.lit) map.light(lit);
  };
  for (const type of ["pointerover", "focusin"]) node.addEventListener(type, update);
  for (const type of ["pointerleave", "focusout"])
    node.addEventListener(type, () => map.light(null));
  return node;
}

export function themeBars(parts, selection, shown, most) {
  const items = parts.map((theme) => ({
    label: theme.title,
    value: selection.themeSize(theme),
    href: link(`theme/${theme.id}`),
    colour: theme.colour,
    extra: themeBadges(theme, true),
  }));
  return bars(items, shown, most);
}

/** A group of one theme with the same title is shown as that theme alone. */
const isLone = ({ title, themes: [first, second] }) => !second && first.title === title;

function groupHeading(group, selection) {
  const theme = isLone(group) && group.themes[0];
  return h(
    "a.row",
    { href: link(theme ? `theme/${theme.id}` : `group/${group.id}`) },
    h("h3", dot(group.colour), group.title, theme && themeBadges(theme, true)),
    h("span.number", number(selection.groupSize(group))),
  );
}

function groupBlocks(selection, map) {
  const most = largest(themes.map(selection.themeSize));
  const each = themes.length > 24 ? 4 : Infinity;
  return bySize(groups, selection.groupSize).map((group) => {
    const members = bySize(group.themes, selection.themeSize);
    const block = h(
      "section.group",
      hue(group.colour),
      groupHeading(group, selection),
      !isLone(group) && themeBars(members, selection, each, most),
    );
    return lights(block, map, (target) => {
      const at = [...block.querySelectorAll("li")].indexOf(target.closest("li"));
      return at < 0 ? members : [members[at]];
    });
  });
}

/** One bar for all the placed papers, cut into groups. */
function shareBar(selection, map) {
  return h(
    "div.shares",
    { "aria-hidden": "true" },
    bySize(groups, selection.groupSize).map((group) => {
      const size = selection.groupSize(group);
      const part = h("a", {
        href: link(`group/${group.id}`),
        tabindex: -1,
        title: `${group.title}: ${counted(size, "paper")}`,
        style: `flex:${size};--hue:${group.colour}`,
      });
      return lights(part, map, () => group.themes);
    }),
  );
}

export function overviewView({ selection }) {
  const banner =
    updates.length &&
    h(
      "p.banner",
      updateSummary(updates.at(-1)),
      h("a", { href: link("updates") }, "See what changed"),
    );
  if (!themes.length) {
    const list = () => paperList(selection.rows, selection.parts, { name: "papers" });
    return [banner, clusters.length ? clusterTiles(selection) : list()];
  }
  const blocks = groupBlocks(selection, maps?.small);
  const directions = ["growing", "fading"].filter((direction) =>
    themes.some((theme) => trendOf(theme)?.direction === direction),
  );
  const shown = counted(themes.filter(selection.themeSize).length, "theme");
  return [
    banner,
    h(
      maps ? "div.overview" : "div",
      h(
        "section.card",
        h(
          "header",
          h("h2", `${shown} in ${counted(blocks.length, "group")}`),
          h("span", directions.map(trendBadge)),
        ),
        blocks.length
          ? [shareBar(selection, maps?.small), blocks]
          : empty("No theme has papers that match."),
      ),
      maps &&
        h(
          "section.card.map-card",
          maps.small.show(selection),
          h("p.hint", `${MAP_HINT} Click a dot or a title to open it.`),
        ),
    ),
  ];
}

export function mapView({ selection, params }) {
  if (!maps) return null;
  const row = papers.id.indexOf(params.get("paper"));
  const legend = bySize(groups, selection.groupSize).map((group) =>
    lights(groupHeading(group, selection), maps.large, () => group.themes),
  );
  const side =
    row < 0
      ? [h("h2", "Groups"), h("div.legend", legend)]
      : [
          h("header", h("h2", "Paper"), h("a.button", { href: changed({ paper: "" }) }, "Close")),
          paperItem(row, selection.parts, { open: true }),
          papers.theme[row] >= 0 && h("p.hint", CONFIDENCE),
        ];
  return h(
    "div.atlas",
    h(
      "section.card.map-card",
      h("h1.unseen", { tabindex: -1 }, "Map"),
      maps.large.show(selection, row),
      h("p.hint", `${MAP_HINT} Scroll or pinch to zoom, drag to move, and click to open.`),
    ),
    h("aside.card", { "aria-live": "polite" }, side),
  );
}
