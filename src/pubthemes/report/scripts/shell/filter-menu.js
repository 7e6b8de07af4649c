// The menu of filters: the years, and the values of every facet among the papers in view.
import { changed, here, without } from "#shell/address.js";
import { facetsOfKind, store } from "#store/store.js";
import { byId, choice, fill, h } from "#ui/dom.js";
import { number } from "#ui/format.js";

/** The rest of a long facet, such as the authors, is reached by typing. */
const MOST_VALUES = 40;

const menu = byId("filter-menu");
const opened = new Set();
let go;
let selection;

function yearChoices() {
  const { years } = store.review;
  const { params } = here();
  const end = (name, word, [last, ...others]) =>
    choice(
      { name, "aria-label": `${word} year` },
      [["", `${word} ${last}`], ...others.map((year) => [year, `${word} ${year}`])],
      params.get(name),
      (year) => go(changed({ [name]: year || null })),
    );
  return (
    years.length > 1 &&
    h("div.years", end("from", "From", years), end("to", "To", years.toReversed()))
  );
}

function valueList(facet) {
  const { params } = here();
  const tally = facet.tally(selection.listed, { unknown: facet.kind !== "flag" });
  const list = h("ul.values");
  const offer = (typed) => {
    const found = tally.filter(({ value }) => value.name.toLowerCase().includes(typed));
    const items = found.slice(0, MOST_VALUES).map(({ value, count }) => {
      const chosen = params.has(facet.param, value.id);
      const href = chosen ? without(facet.param, value.id) : changed({ [facet.param]: value.id });
      const row = { href, "aria-current": chosen, "aria-label": `${facet.title}: ${value.name}` };
      return h("li", h("a.row", row, h("span", value.name), h("span.number", number(count))));
    });
    const left = found.length - items.length;
    fill(list, items, left && h("li.hint", `Type to find any of ${number(left)} more`));
    if (!found.length) fill(list, h("li.hint", "None among these papers"));
  };
  offer("");
  const finder = { type: "search", placeholder: "Find", "aria-label": `Find in ${facet.title}` };
  const oninput = ({ target }) => offer(target.value.trim().toLowerCase());
  const onkeydown = (event) => event.key !== "Enter";
  return [tally.length > MOST_VALUES && h("input", { ...finder, oninput, onkeydown }), list];
}

function facetSection(facet) {
  const summary = h("summary", facet.title);
  const open = opened.has(facet.param);
  const section = h("details", { open }, summary, open && valueList(facet));
  summary.onclick = () => {
    opened[section.open ? "delete" : "add"](facet.param);
    if (section.children.length === 1) section.append(...valueList(facet).filter(Boolean));
  };
  return section;
}

function fillMenu() {
  const kinds = ["decision", "column", "study", "concept", "record", "flag"];
  const offered = facetsOfKind(...kinds).filter((facet) => facet.values.length);
  const { scrollTop } = menu;
  fill(menu, yearChoices(), offered.map(facetSection));
  menu.scrollTop = scrollTop;
}

export function setUpFilterMenu(navigate) {
  go = navigate;
  menu.addEventListener("beforetoggle", ({ newState }) => {
    if (newState === "closed") return fill(menu);
    const { bottom, right } = byId("filter-button").getBoundingClientRect();
    menu.style.setProperty("--top", `${bottom + 6}px`);
    menu.style.setProperty("--right", `${document.documentElement.clientWidth - right}px`);
    return fillMenu();
  });
}

export function showFilterMenu(selected) {
  selection = selected;
  if (!menu.matches(":popover-open")) return;
  if (selection) fillMenu();
  else menu.hidePopover();
}
