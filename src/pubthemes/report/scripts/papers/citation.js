// How a paper is cited: its authors, journal, year and links, and the flags beside its title.
import { marked } from "#papers/marks.js";
import { store } from "#store/store.js";
import { badge, h, joined, outside } from "#ui/dom.js";

const FIRST_AUTHORS = 3;
const DECIDED = { include: "Included", exclude: "Excluded" };

const pubmedUrl = ({ pmid }) => /^\d+$/.test(pmid) && `https://pubmed.ncbi.nlm.nih.gov/${pmid}/`;
const doiUrl = ({ doi }) =>
  /^10\.[\d.]+\/./.test(doi) &&
  `https://doi.org/${encodeURIComponent(doi.toWellFormed()).replaceAll("%2F", "/")}`;

export function flagBadges(paper) {
  const flags = store.facets.get("set").valuesOf(paper);
  const decision = paper.decidedSince ?? store.facets.get("f.decision")?.valuesOf(paper)[0]?.id;
  return [
    decision && badge(decision, DECIDED[decision], "Screening decision"),
    flags.map((flag) => flag.badge && badge(flag.id, flag.badge, flag.name)),
  ];
}

export function shortCitation({ authors: [first, second], journal, year }) {
  return [second ? `${first} et al.` : first, journal, year].filter(Boolean).join(", ");
}

/** Authors past the first few are there, and are seen once the paper is opened. */
export function citation(paper, search) {
  const { authors, journal, year } = paper;
  const others = authors.slice(FIRST_AUTHORS).map((name) => `; ${name}`);
  return joined(
    [
      authors.length && [
        marked(authors.slice(0, FIRST_AUTHORS).join("; "), search),
        others.length && [
          h("span.while-folded", " et al."),
          h("span.while-open", marked(others.join(""), search)),
        ],
      ],
      journal && marked(journal, search),
      year && String(year),
      pubmedUrl(paper) && outside("a", pubmedUrl(paper), "PubMed"),
      doiUrl(paper) && outside("a", doiUrl(paper), "DOI"),
    ],
    " · ",
  );
}
