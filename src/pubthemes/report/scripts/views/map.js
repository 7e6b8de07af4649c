// The map on its own, beside its legend or the paper that was clicked.
import { MAP_HINT, PaperMap } from "#map/map.js";
import { CONFIDENCE, paperItem } from "#papers/paper.js";
import { changed } from "#shell/address.js";
import { bySize } from "#store/selection.js";
import { paperWith, store } from "#store/store.js";
import { groupHeading } from "#themes/labels.js";
import { h } from "#ui/dom.js";

const map = new PaperMap({ ownsWheel: true });

function groupLegend(selection) {
  const rows = bySize(store.groups, selection.size).map((group) =>
    map.lights(groupHeading(group, selection), (layer) => layer.theme?.group === group),
  );
  return [h("h2", "Groups"), h("div.legend", rows)];
}

function paperPanel(paper, selection) {
  return [
    h("header", h("h2", "Paper"), h("a.button", { href: changed({ paper: null }) }, "Close")),
    paperItem(paper, selection.search, { open: true }),
    paper.theme && h("p.hint", CONFIDENCE),
  ];
}

export function mapView({ selection, params }) {
  if (!store.review.layout) return null;
  const chosen = paperWith(params.get("paper"));
  return h(
    "div.atlas",
    h(
      "section.card.map-card",
      h("h1.unseen", { tabindex: -1 }, "Map"),
      map.show(selection, { chosen }),
      h("p.hint", `${MAP_HINT} Scroll or pinch to zoom, drag to move, and click to open.`),
    ),
    h(
      "aside.card",
      { "aria-live": "polite" },
      chosen ? paperPanel(chosen, selection) : groupLegend(selection),
    ),
  );
}
