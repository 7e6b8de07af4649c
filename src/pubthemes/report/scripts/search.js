// Finding words in papers, and marking them. Case, accents and punctuation do not count.
import { data, facets, namesOf, papers } from "./data.js";
import { h } from "./dom.js";

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const plainLetters = new Map();

function plainLetter(letter) {
  if (!plainLetters.has(letter)) {
    const parts = letter.match(WORD) ? [...letter.normalize("NFKD").toLowerCase()] : [" "];
    const plain = parts.map((part) => data.greek[part] ?? part).join("");
    plainLetters.set(letter, plain.replace(/\p{M}/gu, ""));
  }
  return plainLetters.get(letter);
}

const fold = (text) => text.replace(/[^\0-\x7f]/gu, plainLetter).toLowerCase();

/** Words and "quoted phrases", which must all occur unless a minus sign leads them. */
export function parseSearch(text) {
  return [...text.matchAll(/(-?)(?:["“”]([^"“”]*)["“”]?|(\S+))/g)]
    .map(([, minus, phrase, word]) => ({
      words: fold(phrase ?? word).match(WORD),
      wanted: !minus,
      whole: phrase !== undefined,
    }))
    .filter((part) => part.words);
}

const searched = [];
const titles = [];

function foldUpTo(end) {
  for (let row = searched.length; row < Math.min(end, papers.id.length); row++) {
    const fields = ["title", "abstract", "authors", "id", "pmid", "doi"].map(
      (name) => papers[name][row],
    );
    titles.push(fold(papers.title[row]));
    searched.push(fold([...fields, namesOf(facets.journal, row)].join("\n")));
  }
}

/** Gets the text ready in small steps, so that neither opening nor the first search waits. */
export function prepareSearch() {
  foldUpTo(searched.length + 500);
  if (searched.length < papers.id.length) setTimeout(prepareSearch);
}

/** The rows that match. An unquoted word also matches longer words that start with it. */
export function search(rows, parts, texts = searched) {
  for (const { words, wanted, whole } of parts) {
    foldUpTo(Infinity);
    const start = /^\w/.test(words[0]) ? "\\b" : "";
    const pattern = new RegExp(start + words.join("[^a-z0-9\\n]*") + (whole ? "(?![a-z0-9])" : ""));
    rows = rows.filter((row) => pattern.test(texts[row]) === wanted);
  }
  return rows;
}

/** Of some rows that match, those that do so by their title alone. */
export const titleMatches = (rows, parts) => new Set(search(rows, parts, titles));

/** The text as nodes, with the theme's subject terms and the words searched for marked. */
export function marked(text, theme, parts) {
  const tokens = [...text.matchAll(WORD)];
  const folded = tokens.map((token) => fold(token[0]));
  const kinds = [];
  const mark = (kind, words, whole) => {
    const last = words.length - 1;
    folded.forEach((first, start) => {
      if (first[0] !== words[0][0]) return;
      const fits = (word, at) =>
        whole || at < last ? folded[start + at] === word : folded[start + at]?.startsWith(word);
      if (words.every(fits)) words.forEach((_, at) => (kinds[start + at] = kind));
    });
  };
  for (const term of theme?.terms ?? []) {
    for (const spelling of term.as) mark("term", spelling.split(" "), true);
  }
  for (const part of parts) if (part.wanted) mark("hit", part.words, part.whole);

  const nodes = [];
  let done = 0;
  kinds.forEach((kind, at) => {
    const gap = text.slice(done, tokens[at].index);
    if (kinds[at - 1] === kind && gap.length === 1) nodes.at(-1).append(gap, tokens[at][0]);
    else nodes.push(gap, h(`mark.${kind}`, tokens[at][0]));
    done = tokens[at].index + tokens[at][0].length;
  });
  return [nodes, text.slice(done)];
}
