// One paper, and lists of them.
import { doiUrl, facets, namesOf, papers, pubmedUrl, sets, themes, withId } from "./data.js";
import { badge, counted, dot, empty, fill, h, hue, joined, number, outside } from "./dom.js";
import { downloadButtons } from "./downloads.js";
import { link } from "./route.js";
import { marked } from "./search.js";

export const CONFIDENCE = "Confidence is of membership in the theme, not a chance of being right.";
const PAGE = 25;
const FLAGS = {
  retracted: "Retracted",
  deleted: "Deleted from PubMed",
  "not-english": "Not in English",
  new: "New",
};

export const themeLink = (theme) => h("a", { href: link(`theme/${theme.id}`) }, theme.title);

export function paperTitle(row) {
  const opening = papers.abstract[row]?.match(/^.{0,110}(?=\s|$)/s)?.[0];
  return papers.title[row] || (opening ? `${opening}…` : `Paper ${papers.id[row]}`);
}

function citation(row, parts) {
  const authors = papers.authors[row];
  const names =
    authors.length > 3 ? `${authors.slice(0, 3).join("; ")} et al.` : authors.join("; ");
  const facts = [names, namesOf(facets.journal, row)[0], String(papers.year[row] || "")];
  return joined(
    [
      ...facts.map((fact) => fact && marked(fact, null, parts)),
      pubmedUrl(row) && outside("a", pubmedUrl(row), "PubMed"),
      doiUrl(row) && outside("a", doiUrl(row), "DOI"),
    ],
    " · ",
  );
}

function membership(row, theme, named) {
  const confidence = papers.confidence[row];
  const others = papers.secondary[row].map((id) => withId(themes, id)).filter(Boolean);
  return [
    named && h("span", dot(theme.colour), themeLink(theme)),
    h(
      "span",
      { title: CONFIDENCE },
      `Confidence ${confidence.toFixed(2)}`,
      papers.tier[row] && ` (${papers.tier[row]})`,
    ),
    others.length && h("span", "Also near ", joined(others.map(themeLink), "; ")),
  ];
}

/** `within` is the theme that is being looked at, which need not be named again. */
export function paperItem(row, parts, { within, open } = {}) {
  const theme = themes[papers.theme[row]];
  const abstract = papers.abstract[row];
  const flags = Object.entries(FLAGS).filter(([name]) => sets.get(name).has(row));
  const placedBy = papers.terms[row].join(", ");
  const item = h(
    "article.paper",
    theme ? hue(theme.colour) : {},
    h(
      "h3",
      marked(paperTitle(row), null, parts),
      flags.map(([name, text]) => badge(name, text)),
    ),
    h("p.hint", citation(row, parts)),
    abstract
      ? h("p.abstract", marked(abstract, theme, parts))
      : h(
          "p.hint",
          h("i", abstract === null ? "This abstract is not in the page." : "No abstract."),
        ),
    placedBy && h("p.hint.placed-by", `Placed by: ${placedBy}`),
  );
  const toggle = h("button.plain", { type: "button", onclick: () => show(!item.matches(".open")) });
  const show = (whole) => {
    item.classList.toggle("open", whole);
    toggle.setAttribute("aria-expanded", whole);
    toggle.textContent = whole ? "Show less" : "Show more";
  };
  show(Boolean(open));
  item.append(
    h(
      "p.hint.membership",
      theme && membership(row, theme, theme !== within),
      !open && abstract && toggle,
    ),
  );
  return item;
}

const ORDERS = {
  "Most typical first": () => 0,
  "Newest first": (a, b) => papers.year[b] - papers.year[a],
  "Oldest first": (a, b) => (papers.year[a] || 1e4) - (papers.year[b] || 1e4),
};

/** A card of papers. `name` names its downloads; `total` counts those not in the page too. */
export function paperList(rows, parts, { name, within, total = rows.length }) {
  if (!rows.length) return h("section.card", empty("No papers match."));
  const placed = rows.some((row) => papers.theme[row] >= 0);
  const dated = rows.some((row) => papers.year[row]);
  const list = h("div.papers");
  const more = h("button.next", { type: "button" });
  const orders = Object.keys(ORDERS).slice(placed || !dated ? 0 : 1);
  const order = h(
    "select",
    { "aria-label": "Order of the papers" },
    orders.map((text) => h("option", text)),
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
    sorted = rows.toSorted(ORDERS[order.value]);
    fill(list);
    extend();
  };
  order.onchange();
  return h(
    "section.card",
    h(
      "header",
      h("h2", total > rows.length && `${number(rows.length)} of `, counted(total, "paper")),
      h(
        "div.actions",
        dated && order,
        downloadButtons(name, () => sorted),
      ),
    ),
    placed && h("p.hint", `Subject terms are highlighted. ${CONFIDENCE}`),
    list,
    more,
  );
}
