// Lists of papers: all of them, the unplaced, or those that a link from another view asks for.
import { paperList } from "#papers/list.js";
import { paperItem } from "#papers/paper.js";
import { facetCards, themesCard } from "#papers/profile.js";
import { yearCard } from "#papers/years.js";
import { isFilter } from "#shell/address.js";
import { paperWith, partWith, store } from "#store/store.js";
import { h, heading } from "#ui/dom.js";

export function listing(selection, name) {
  const { listed, scope } = selection;
  const side = [themesCard(selection), yearCard(listed, scope), ...facetCards(selection)];
  const list = paperList(selection, { name, within: partWith("theme", scope.theme) });
  return side.some(Boolean) ? h("div.columns", list, h("aside.stack", side)) : list;
}

export const papersScope = ({ params }) =>
  Object.fromEntries([...params].filter(([name]) => store.facets.has(name) && !isFilter(name)));

export function papersView({ selection, params }) {
  if (!params.has("paper")) return [heading("Papers"), listing(selection, "papers")];
  const paper = paperWith(params.get("paper"));
  return (
    paper && [
      heading("Paper"),
      h("section.card.single", paperItem(paper, selection.search, { open: true })),
    ]
  );
}

export const unplacedScope = () => (store.review.hasThemes ? { theme: "" } : { cluster: "" });

export function unplacedView({ selection }) {
  return [
    heading(
      "Unplaced papers",
      store.review.hasThemes
        ? "These fit no theme well enough, or have too little text to tell. They can still be searched and downloaded."
        : "These name no disease by which to place them in a cluster.",
    ),
    listing(selection, "unplaced papers"),
  ];
}
