// What a theme's papers conclude, and which to read first.
import { citation, flagBadges, shortCitation } from "#papers/citation.js";
import { studyBrief } from "#papers/study.js";
import { paperLink } from "#shell/address.js";
import { store } from "#store/store.js";
import { card, h } from "#ui/dom.js";
import { capitalised } from "#ui/format.js";

function finding({ row, sentence, abbreviations }) {
  const paper = store.papers[row];
  return h(
    "li",
    h("blockquote", sentence),
    abbreviations && h("p.hint.abbreviations", abbreviations),
    h(
      "p.hint",
      studyBrief(paper),
      h("a", { href: paperLink(paper) }, paper.label),
      shortCitation(paper) && ` · ${shortCitation(paper)}`,
      flagBadges(paper),
    ),
  );
}

export function findingsCard({ findings, fewFindings }) {
  return (
    (findings.length || fewFindings) &&
    card(
      "What the papers conclude",
      findings.length && [
        h(
          "p.hint",
          "These are authors' own results and conclusions, word for word, chosen by a program. They are not a synthesis, and no study has been appraised.",
        ),
        h("ul.findings", findings.map(finding)),
      ],
      fewFindings && h("p.hint.few-findings", fewFindings),
    )
  );
}

function reading({ row, reason }) {
  const paper = store.papers[row];
  return h(
    "li",
    h("p.reason", capitalised(reason)),
    h(
      "div",
      h("h3", h("a", { href: paperLink(paper) }, paper.label), flagBadges(paper)),
      h("p.hint", studyBrief(paper), citation(paper)),
    ),
  );
}

export const readFirstCard = ({ readFirst }) =>
  readFirst.length && card("What to read first", h("ul.readings", readFirst.map(reading)));
