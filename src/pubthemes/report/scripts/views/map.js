// The map on its own, beside its legend or the paper that was clicked.
import { facetColours } from "#map/colours.js";
import { mapHint, PaperMap } from "#map/map.js";
import { CONFIDENCE, paperItem } from "#papers/paper.js";
import { changed, link } from "#shell/address.js";
import { bySize } from "#store/selection.js";
import { facetsOfKind, paperWith, store } from "#store/store.js";
import { groupHeading } from "#themes/labels.js";
import { choice, count, dot, h } from "#ui/dom.js";
import { sum } from "#ui/format.js";

const map = new PaperMap({ ownsWheel: true });

function groupLegend(selection) {
  const rows = bySize(store.groups, selection.size).map((group) =>
    map.lights(groupHeading(group, selection), (layer) => layer.theme?.group === group),
  );
  return h("div.legend", rows);
}

function facetLegend(facet, { legend, layers: [rest] }, selection) {
  const row = ({ value, count: papers, colour }) =>
    h(
      "a.row",
      { href: link("papers", { [facet.param]: value.id }) },
      h("h3", dot(colour), value.name),
      h("span.number", count(papers)),
    );
  const unknown = facet.count(selection.papers).at(-1);
  const grey = { value: facet.unknown, count: unknown, colour: store.review.colours.none };
  const shared = sum(legend.map((entry) => entry.count - entry.papers.length));
  return [
    h(
      "div.legend",
      legend.map((entry) => map.lights(row(entry), (layer) => layer === entry)),
      unknown && row(grey),
    ),
    h(
      "p.hint",
      rest.papers.length > unknown && "Papers with only rarer values are grey too. ",
      shared && "A paper with several of these values has the colour of the rarest.",
    ),
  ];
}

function colourChoice(facets, current) {
  const options = facets.map(({ param, title }) => [param, title]);
  const colour = (param) => {
    location.hash = changed({ colour: param || null });
  };
  if (store.themes.length) options.unshift(["", "Group"]);
  return h(
    "label.choices",
    h("b", "Colour by "),
    choice({}, options, current?.param ?? "", colour),
  );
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
  const facets = [
    ...facetsOfKind("decision", "column", "study", "concept", "record"),
    ...["cluster", "year"]
      .map((key) => store.facets.get(key))
      .filter(({ values }) => values.length),
  ];
  const asked = facets.find(({ param }) => param === params.get("colour"));
  const facet = asked ?? (store.themes.length ? null : facets[0]);
  const colours = facet && facetColours(facet, selection.papers);
  const chosen = paperWith(params.get("paper"));
  const legend = () => [
    colourChoice(facets, facet),
    facet ? facetLegend(facet, colours, selection) : groupLegend(selection),
  ];
  return h(
    "div.atlas",
    h(
      "section.card.map-card",
      h("h1.unseen", { tabindex: -1 }, "Map"),
      map.show(selection, { chosen, layers: colours?.layers }),
      mapHint("Scroll or pinch to zoom, drag to move, and click to open."),
    ),
    h("aside.card", { "aria-live": "polite" }, chosen ? paperPanel(chosen, selection) : legend()),
  );
}
