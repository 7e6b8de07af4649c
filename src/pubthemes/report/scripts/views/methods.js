// What was done, in words for a manuscript, and what the page's figures mean.
import { store } from "#store/store.js";
import { SOUNDNESS } from "#themes/labels.js";
import { card, copyButton, h, heading } from "#ui/dom.js";

const meanings = (core) => ({
  Soundness: `${SOUNDNESS} Each theme's page gives the reason.`,
  Confidence: `How firmly the method places a paper in its theme. It is confidence of membership, not a chance of being right. Papers above ${core} are the theme's core.`,
  Stability: "How well the theme is found again in resamples of the papers, from 0 to 1.",
  "Precision and recall":
    "Of the loaded papers that a theme's query finds, the share that is in the theme; and of the theme's papers, the share that the query finds. In all of PubMed they will differ.",
  "The map":
    "Papers that lie close together use similar words. Long distances mean little, and the axes nothing.",
});

function facts(title, rows) {
  const lines = rows.map(([name, value]) =>
    h("tr", h("th", { scope: "row" }, name), h("td", value)),
  );
  return rows.length && card(title, h("table.facts", lines));
}

export function methodsView() {
  const { paragraph, references, records, settings, history, software, core } =
    store.review.methods;
  const manuscript = h(
    "div",
    { id: "manuscript" },
    h("p", paragraph),
    references.map((reference, at) => h("p.reference", `[${at + 1}] ${reference}`)),
  );
  const glossary = Object.entries(meanings(core)).map(([term, text]) => [
    h("dt", term),
    h("dd", text),
  ]);
  return [
    heading("Methods", "What was done, in words that can go into a manuscript."),
    h(
      "div.columns",
      h(
        "div.stack",
        h(
          "section.card.prose",
          h("header", h("h2", "For your manuscript"), copyButton(manuscript)),
          manuscript,
        ),
        store.themes.length &&
          h("section.card.prose", h("h2", "Reading the figures"), h("dl", glossary)),
        facts("Edits and updates", history),
      ),
      h(
        "div.stack",
        facts("Records", records),
        facts("Settings", settings),
        facts("Software", software),
      ),
    ),
  ];
}
