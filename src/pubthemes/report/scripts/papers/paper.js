// One paper. Folded, it shows a few lines; opened, its abstract and all else that is known of it.
import { citation, flagBadges } from "#papers/citation.js";
import { marked } from "#papers/marks.js";
import { studyBrief, studyTable } from "#papers/study.js";
import { paperLink } from "#shell/address.js";
import { recall, remember } from "#shell/memory.js";
import { slot } from "#shell/slots.js";
import { conclusionOf, withDetails } from "#store/details.js";
import { partWith, store } from "#store/store.js";
import { themeLink, titleLink } from "#themes/labels.js";
import { button, dot, fill, h, hue, joined } from "#ui/dom.js";

export const CONFIDENCE = "Confidence is of membership in the theme, not a chance of being right.";
/** Letters of a folded abstract that are kept before the first word that was searched for. */
const CONTEXT = 80;
/** Letters that fill the three lines of a folded abstract. Marking more would slow each search. */
const FOLDED = 450;

function membership({ theme, subtheme, confidence, tier, secondary }, named) {
  const others = secondary.map((id) => partWith("theme", id)).filter(Boolean);
  return [
    named && h("span", dot(theme.colour), themeLink(theme)),
    !named && subtheme && h("span", "Sub-theme: ", titleLink(subtheme)),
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

const aside = (text) => h("p.hint", h("i", text));

/** The paper's conclusion, unless the words that were searched for stand only elsewhere. */
function foldedText(paper, details, search) {
  const { abstract } = details;
  const concluding = conclusionOf(details);
  const concludes = concluding && search?.spans(concluding).length;
  const hit = concludes ? undefined : search?.spans(abstract)[0]?.[0];
  if (concluding && hit === undefined)
    return [h("b.label", "Conclusion "), marked(concluding, search, paper.theme)];
  const start = hit > 2 * CONTEXT ? abstract.lastIndexOf(" ", hit - CONTEXT) + 1 : 0;
  const end = abstract.indexOf(" ", start + FOLDED);
  const excerpt = abstract.slice(start, end < 0 ? undefined : end);
  return [start && "… ", marked(excerpt, search, paper.theme), end >= 0 && " …"];
}

function similarPapers(rows) {
  const items = rows.map((row) => {
    const paper = store.papers[row];
    const link = h("a", { href: paperLink(paper) }, paper.label);
    return h("li", link, flagBadges(paper), paper.year && h("span.muted", ` ${paper.year}`));
  });
  return items.length && h("div.similar", h("h4", "Similar papers"), h("ul", items));
}

function body(paper, details, search, whole) {
  const { abstract } = details;
  const text = () =>
    whole ? marked(abstract, search, paper.theme) : foldedText(paper, details, search);
  return [
    abstract
      ? h("p.abstract", text())
      : aside(abstract === null ? "This abstract is not in the page." : "No abstract."),
    whole && [
      paper.placedBy.length && h("p.hint", `Placed by: ${paper.placedBy.join(", ")}`),
      h("div.about", studyTable(paper, details), similarPapers(details.similar)),
    ],
  ];
}

/**
 * `within` is the theme that is being looked at, which need not be named again. `position` counts
 * from 1 in a list. A paper that is shown `open` cannot be folded.
 */
export function paperItem(paper, search, { within, open, position } = {}) {
  const { theme } = paper;
  const text = h("div.text");
  const toggle = button("button.plain", "", () => {
    remember(`open ${paper.id}`, !item.matches(".open"));
    show();
  });
  const item = h(
    "article.paper",
    { ...hue(theme?.colour), "data-id": paper.id },
    position && h("span.position", String(position)),
    h("h3", marked(paper.label, search), flagBadges(paper)),
    h("p.hint", studyBrief(paper), citation(paper, search)),
    text,
    h(
      "p.hint.membership",
      theme && membership(paper, theme !== within),
      paper.hidden && h("span", "In a hidden theme"),
      slot("paper", { paper }),
      !open && toggle,
    ),
  );
  function show() {
    const whole = Boolean(open || recall(`open ${paper.id}`));
    item.classList.toggle("open", whole);
    toggle.ariaExpanded = whole;
    toggle.textContent = whole ? "Show less" : "Show more";
    withDetails(
      paper,
      (details) => fill(text, body(paper, details, search, whole)),
      (error) => fill(text, aside(`The abstract could not be fetched. ${error.message}`)),
    );
  }
  show();
  return item;
}
