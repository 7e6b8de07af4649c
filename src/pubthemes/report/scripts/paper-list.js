// A list of papers, shown a page at a time, with its order and its downloads.
import { PAPER, papers } from "./data.js";
import { counted, empty, fill, h, number } from "./dom.js";
import { downloadButtons } from "./downloads.js";
import { CONFIDENCE, paperItem } from "./paper.js";
import { titleMatches } from "./search.js";

const PAGE = 20;

/** The orders that make sense for some rows, which come most typical first. */
function ordersOf(rows, parts, placed) {
  const orders = {};
  if (parts.some((part) => part.wanted)) {
    const matches = titleMatches(rows, parts);
    orders["Title matches first"] = (row) => -matches.has(row);
  }
  orders[placed ? "Most typical first" : "By id"] = () => 0;
  if (rows.some((row) => papers.year[row])) {
    orders["Newest first"] = (row) => -papers.year[row];
    orders["Oldest first"] = (row) => papers.year[row] || Number.MAX_SAFE_INTEGER;
  }
  return orders;
}

/** A card of papers. `name` names its downloads; `total` counts those not in the page too. */
export function paperList(rows, parts, { name, within, total = rows.length }) {
  if (!rows.length) return h("section.card", empty("No papers match."));
  const placed = rows.some((row) => papers.theme[row] >= 0);
  const list = h("div.papers");
  const more = h("button.next", { type: "button" });
  const orders = ordersOf(rows, parts, placed);
  const order = h(
    "select",
    { "aria-label": "Order of the papers" },
    Object.keys(orders).map((text) => h("option", text)),
  );
  let sorted;
  const extend = () => {
    const next = sorted.slice(list.children.length, list.children.length + PAGE);
    list.append(...next.map((row) => paperItem(row, parts, { within })));
    const left = sorted.length - list.children.length;
    more.hidden = !left;
    more.textContent = `Show more papers (${number(left)} left)`;
  };
  more.onclick = () => {
    const first = list.children.length;
    extend();
    list.children[first].tabIndex = -1;
    list.children[first].focus();
  };
  order.onchange = () => {
    const key = orders[order.value];
    sorted = rows.toSorted((a, b) => key(a) - key(b));
    fill(list);
    extend();
  };
  order.onchange();
  return h(
    "section.card",
    h(
      "header",
      h(
        "h2",
        total > rows.length && `${number(rows.length)} of `,
        counted(total, total > rows.length ? "paper" : PAPER),
      ),
      h(
        "div.actions",
        order.length > 1 && order,
        downloadButtons(name, () => sorted),
      ),
    ),
    placed && h("p.hint", `Subject terms are highlighted. ${CONFIDENCE}`),
    list,
    more,
  );
}
