// Lists of papers: all of them, the unplaced, or those that a link from another view asks for.
import { bars, yearCard } from "./charts.js";
import { clusters, divide, facets, groups, papers, sets, themes, withId } from "./data.js";
import { card, h, heading } from "./dom.js";
import { paperItem } from "./paper.js";
import { paperList } from "./paper-list.js";
import { FACET_TITLES, facetCards } from "./profile.js";
import { changed, link } from "./route.js";
import { bySize, countYears, withValue } from "./selection.js";

const SET_TITLES = new Map([
  ["retracted", "Retracted"],
  ["deleted", "Deleted from PubMed"],
  ["not-english", "Not in English"],
  ["no-abstract", "No abstract"],
  ["added", "Added in an update"],
  ["abstract", "Given an abstract"],
  ["unplaced", "Unplaced"],
]);

function narrowing(kind, parts, partOf) {
  return (rows, id) => {
    const part = withId(parts, id);
    return [`${kind}: ${part?.title ?? id}`, rows.filter((row) => part && partOf(row) === part)];
  };
}

/** For each parameter of the address, what to call it and the rows that it leaves. */
const SCOPES = {
  paper: (rows, id) => [`Paper ${id}`, rows.filter((row) => papers.id[row] === id)],
  group: narrowing("Group", groups, (row) => themes[papers.theme[row]]?.group),
  theme: narrowing("Theme", themes, (row) => themes[papers.theme[row]]),
  cluster: narrowing("Disease cluster", clusters, (row) => clusters[papers.cluster[row]]),
  set: (rows, name) => [
    SET_TITLES.get(name.replace(/-\d+$/, "")) ?? name,
    rows.filter((row) => sets.get(name)?.has(row)),
  ],
};
for (const facet of Object.keys(FACET_TITLES)) {
  SCOPES[facet] = (rows, name) => [name, withValue(rows, facets[facet], name)];
}

export function themesCard(rows, scope) {
  const divided = divide(rows, papers.theme, themes);
  const items = bySize(themes, (theme) => divided[theme.index].length).map((theme) => ({
    label: theme.title,
    value: divided[theme.index].length,
    colour: theme.colour,
    href: link("papers", { ...scope, theme: theme.id }),
  }));
  return items.length && !scope.theme && card("Themes", bars(items, 6));
}

function listing(rows, selection, scope, name) {
  const side = [
    themesCard(rows, scope),
    yearCard(countYears(rows)),
    facetCards(rows, scope),
  ].flat();
  const list = paperList(rows, selection.parts, { name, within: withId(themes, scope.theme) });
  return side.some(Boolean) ? h("div.columns", list, h("aside.stack", side)) : list;
}

export function papersView({ selection, params }) {
  let { rows } = selection;
  const scope = Object.fromEntries([...params].filter(([name]) => Object.hasOwn(SCOPES, name)));
  const chips = Object.entries(scope).map(([name, value]) => {
    let title;
    [title, rows] = SCOPES[name](rows, value);
    return h(
      "li",
      h(
        "a",
        { href: changed({ [name]: "" }), "aria-label": `Remove the filter ${title}` },
        `${title}  ×`,
      ),
    );
  });
  return [
    heading("Papers"),
    chips.length && h("ul.chips.scope", chips),
    scope.paper && rows.length
      ? h("section.card", paperItem(rows[0], selection.parts, { open: true }))
      : listing(rows, selection, scope, "papers"),
  ];
}

export function unplacedView({ selection }) {
  const rows = selection.rows.filter((row) => sets.get("unplaced").has(row));
  return [
    heading(
      "Unplaced papers",
      themes.length
        ? "These fit no theme well enough, or have too little text to tell. They can still be searched and downloaded."
        : "These name no disease by which to place them in a cluster.",
    ),
    listing(rows, selection, { set: "unplaced" }, "unplaced papers"),
  ];
}
