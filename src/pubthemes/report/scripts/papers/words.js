// Finding words in papers. Case, accents and punctuation do not count.

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const patternOf = (words, end = "") =>
  new RegExp(`(?<![a-z0-9])${words.join("[^a-z0-9\\n]*")}${end}`, "gi");

function spansOf(text, patterns) {
  const found = patterns.flatMap((pattern) => [...text.matchAll(pattern)]);
  const spans = found.map((hit) => [hit.index, hit.index + hit[0].length]);
  spans.sort((a, b) => a[0] - b[0]);
  return spans.filter((span, at) => spans.slice(0, at).every((other) => other[1] <= span[0]));
}

export function termSpans(text, terms) {
  const phrases = terms.map((term) => term.match(WORD)).filter(Boolean);
  return spansOf(
    text,
    phrases.map((words) => patternOf(words, "s?\\b")),
  );
}

/** Words and "quoted phrases", which must all occur unless a minus sign leads them. */
export function searchPapers(papers, text) {
  const parts = [...text.matchAll(/(-?)(?:["“”]([^"“”]*)["“”]?|(\S+))/g)].flatMap(
    ([, minus, phrase, word]) => {
      const words = fold(phrase ?? word).match(WORD);
      return words ? { wanted: !minus, pattern: patternOf(words, phrase ? "\\b" : "") } : [];
    },
  );
  const matches = (some) => parts.every((part) => some.search(part.pattern) >= 0 === part.wanted);
  for (const paper of papers) {
    const { title, details, authors, id, pmid, doi, journal } = paper;
    paper.folded ??= fold([title, details.abstract, authors, id, pmid, doi, journal].join("\n"));
  }
  const wanted = parts.filter((part) => part.wanted).map((part) => part.pattern);
  return {
    rows: papers.map((paper) => matches(paper.folded)),
    inTitle: () => papers.map((paper) => matches(fold(paper.title))),
    spans: (some) => spansOf(some, wanted),
  };
}
