// A list of papers, shown a page at a time, with its order and its downloads.
import { downloadButtons } from "#downloads/buttons.js";
import { CONFIDENCE, paperItem } from "#papers/paper.js";
import { changed, here } from "#shell/address.js";
import { slot } from "#shell/slots.js";
import { paperNoun, store } from "#store/store.js";
import { button, choice, empty, h } from "#ui/dom.js";
import { counted, number } from "#ui/format.js";
import { growingList } from "#ui/lists.js";

const [PAGE, IN_SIGHT] = [20, 6];

/** The orders that make sense for some papers, which come in the order of reading. */
function ordersOf(papers, search) {
  const orders = new Map();
  if (search) {
    const inTitle = search.inTitle();
    orders.set("title", ["Title matches first", (paper) => -inTitle[paper.row]]);
  }
  const placed = papers.some((paper) => paper.theme);
  orders.set("typical", [placed ? "Most typical first" : "Abstracts first", () => 0]);
  if (papers.some((paper) => paper.year)) {
    orders.set("newest", ["Newest first", (paper) => -paper.year]);
    orders.set("oldest", ["Oldest first", (paper) => paper.year || Number.MAX_SAFE_INTEGER]);
  }
  return orders;
}

/** Says what the list and its downloads lack, and how to get it. */
function shortfall(papers, total) {
  if (total > papers.length || store.review.typicalOnly)
    return `This list and its downloads hold only the typical papers. Every paper's row is in the folder ${store.review.parts}.`;
  const lacking = store.facets.get("set").filter(papers, "left-out").length;
  return (
    lacking &&
    `This page and its downloads lack the abstracts of ${number(lacking)} of these papers. The app (pubthemes open) and pubthemes export give them all.`
  );
}

/** The selection's list. `name` names its downloads; `total` counts papers not in the page too. */
export function paperList(selection, { name, within, total = selection.listed.length }) {
  const { listed, search } = selection;
  if (!listed.length) {
    const why = search?.problem ? "Correct the search to see papers." : "No papers match.";
    return h("section.card.list", { "data-length": 0 }, empty(why));
  }
  const orders = ordersOf(listed, search);
  const asked = here().params.get("sort");
  const order = orders.has(asked) ? asked : [...orders.keys()][0];
  const [, key] = orders.get(order);
  const papers = listed.toSorted((a, b) => key(a) - key(b));
  const part = total > papers.length;
  const everything = !asked && !selection.filtered && !Object.keys(selection.scope).length;
  const lacks = shortfall(papers, total);
  const sort = (chosen) => {
    location.hash = changed({ sort: chosen });
  };
  const options = [...orders].map(([value, [text]]) => [value, text]);
  return h(
    "section.card.list",
    { "data-length": papers.length },
    h(
      "header",
      h("h2", part && `${number(papers.length)} of `, counted(total, part ? "paper" : paperNoun())),
      h(
        "div.actions",
        slot("list", { papers, name }),
        orders.size > 1 && choice({ "aria-label": "Order of the papers" }, options, order, sort),
        downloadButtons(name, papers, everything),
      ),
    ),
    lacks && h("p.caveat", lacks),
    papers.some((paper) => paper.theme) &&
      h("p.hint", `Subject terms are highlighted. ${CONFIDENCE}`),
    growingList("papers", {
      list: h("div.papers"),
      more: button("button.next"),
      items: papers,
      first: PAGE,
      step: PAGE,
      inSight: IN_SIGHT,
      make: (paper, at) => paperItem(paper, search, { within, position: at + 1 }),
      label: (left) => `Show more papers (${number(left)} left)`,
    }),
  );
}
