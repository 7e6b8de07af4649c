// One paper: its title, flags, links, abstract and place.
import { doiUrl, facets, namesOf, papers, pubmedUrl, sets, themes, withId } from "./data.js";
import { badge, dot, h, hue, joined, outside } from "./dom.js";
import { link } from "./route.js";
import { marked } from "./search.js";

export const CONFIDENCE = "Confidence is of membership in the theme, not a chance of being right.";
const CONTEXT = 80;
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
  const [confidence, tier] = [papers.confidence[row], papers.tier[row]];
  const others = papers.secondary[row].map((id) => withId(themes, id)).filter(Boolean);
  return [
    named && h("span", dot(theme.colour), themeLink(theme)),
    tier === "moved"
      ? h("span", "Moved here by an edit")
      : h(
          "span",
          { title: CONFIDENCE },
          `Confidence ${confidence.toFixed(2)}`,
          tier && ` (${tier})`,
        ),
    others.length && h("span", "Also near ", joined(others.map(themeLink), "; ")),
  ];
}

/** Lets a folded abstract start just before the first word that was searched for. */
function foldedToHit(abstract) {
  const nodes = [...abstract.childNodes];
  const before = nodes.slice(0, Math.max(nodes.indexOf(abstract.querySelector(".hit")), 0));
  if (before.map((node) => node.textContent).join("").length > 2 * CONTEXT) {
    const last = before.at(-1);
    if (last instanceof Text) last.splitText(last.data.lastIndexOf(" ", last.length - CONTEXT) + 1);
    abstract.prepend(h("span.lead", before));
  }
  return abstract;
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
      ? foldedToHit(h("p.abstract", marked(abstract, theme, parts)))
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
