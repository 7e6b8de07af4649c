// The line above a view: the filters in force, how many papers they leave, and what they miss.
import { link, unfiltered, without } from "#shell/address.js";
import { narrow } from "#store/selection.js";
import { paperNoun, partWith, store } from "#store/store.js";
import { valueLabel } from "#themes/labels.js";
import { byId, count, fill, h } from "#ui/dom.js";
import { counted, number } from "#ui/format.js";

/** What a parameter of the address filters by, in words; nothing if it is no filter. */
function wording(name, id) {
  if (name === "q") return id.trim() && `“${id.trim()}”`;
  if (name === "from" || name === "to") return Number(id) && `${name} ${id}`;
  const facet = store.facets.get(name);
  if (!facet) return name.startsWith("f.") && `${name.slice(2)}: ${id}`;
  const value = facet.valueWith(id)?.name ?? id;
  return name === "set" ? value : `${facet.title}: ${value}`;
}

/** The filters in force, in words. */
export const filterWords = (params) =>
  [...params].map(([name, id]) => wording(name, id)).filter(Boolean);

function chips(params) {
  const distinct = new Map([...params].map((pair) => [String(pair), pair]));
  return [...distinct.values()].flatMap(([name, id]) => {
    const text = wording(name, id);
    const href = without(name, id);
    const label = valueLabel({ name: text, part: partWith(name, id) });
    return text ? h("a.chip", { href, "aria-label": `Remove the filter ${text}` }, label) : [];
  });
}

function caveats({ params }, { undated, scope, search }) {
  const abstracts = params.get("q") && store.review.summary.abstractsLeftOut;
  const href = link("papers", { ...scope, from: null, to: null, year: "" });
  return [
    ...(search?.notes ?? []),
    undated.length && [
      "The years leave out ",
      h("a", { href }, count(undated.length, "paper"), " with no year"),
      ".",
    ],
    abstracts &&
      `This page lacks the abstracts of ${counted(abstracts, "paper")}, so the search may miss them. The app searches them all: pubthemes open.`,
  ];
}

function matches(place, selection) {
  const { listed, scope, filtered } = selection;
  const confined = place.view !== "papers" && Object.keys(scope ?? {}).length;
  const problem = selection.search?.problem;
  const total = confined ? narrow(store.order, Object.entries(scope)) : store.order;
  return h(
    "p.matches",
    problem
      ? h("span.problem", h("b", "The search was not understood. "), problem)
      : h(
          "span",
          h("b", number(listed.length)),
          ` of ${counted(total.length, paperNoun())}${confined ? " here" : ""} match`,
        ),
    chips(place.params),
    !problem && !scope && h("a", { href: link("papers") }, "List them"),
    !problem && confined && h("a", { href: link("papers") }, "Look in all papers"),
    filtered && h("a", { href: unfiltered() }, "Clear"),
  );
}

export function showStatus(place, view, selection) {
  const applies = selection && !view?.unfiltered;
  const narrowed = applies && place.view === "papers" && Object.keys(selection.scope).length;
  fill(
    byId("selection"),
    applies &&
      (selection.filtered || narrowed) && [
        matches(place, selection),
        caveats(place, selection).map((caveat) => caveat && h("p.caveat", caveat)),
      ],
  );
  fill(
    byId("typical-only"),
    applies &&
      store.review.typicalOnly &&
      `This page holds only the typical papers: ${number(store.papers.length)} of ${number(store.review.summary.analysed)}. The sizes of themes and clusters, the years of themes and the trends count all papers until you search or filter. All else counts the typical ones.`,
  );
}
