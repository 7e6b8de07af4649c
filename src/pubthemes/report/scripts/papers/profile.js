// What some papers have in common: the cards beside a list, whose every bar narrows the list.
import { here, link } from "#shell/address.js";
import { store } from "#store/store.js";
import { bars } from "#ui/charts.js";
import { card } from "#ui/dom.js";

const MOST_VALUES = 20;
const FIRST_VALUES = 6;

function valueBars(facet, tally, scope) {
  const items = tally.map(({ value, count }) => ({
    label: value.name,
    value: count,
    colour: value.colour,
    href: link("papers", { ...scope, [facet.param]: value.id }),
  }));
  return bars(facet.param, items, FIRST_VALUES);
}

export function themesCard({ listed, scope }) {
  const facet = store.facets.get("theme");
  const tally = facet.tally(listed).sort((a, b) => b.count - a.count);
  return tally.length && !scope.theme && card("Themes", valueBars(facet, tally, scope));
}

export function facetCards({ listed, scope }) {
  const { params } = here();
  return [...store.facets.values()]
    .filter((facet) => !["place", "flag"].includes(facet.kind))
    .map((facet) => {
      const tally = facet.tally(listed).filter(({ value }) => !params.has(facet.param, value.id));
      return (
        tally.length && card(facet.title, valueBars(facet, tally.slice(0, MOST_VALUES), scope))
      );
    });
}
