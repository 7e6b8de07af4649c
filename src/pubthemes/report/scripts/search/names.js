// Fields that hold names: authors, journals, MeSH headings, types, languages and keywords.
import { Authors } from "#search/authors.js";
import { file, rules } from "#search/rules.js";
import { fold, wordsOf } from "#search/spelling.js";
import { built, Words } from "#search/words.js";

/** The distinct names in one field, and the rows that have each. Methods give their numbers. */
export class Names {
  #rows;
  #titles;

  constructor(papers, namesOf) {
    this.building = this.#build(papers, namesOf);
  }

  *#build(papers, namesOf) {
    const rows = new Map();
    for (const [row, paper] of papers.entries()) {
      for (const name of namesOf(paper) ?? []) if (name) file(rows, name, row);
      if (row % 64 === 0) yield;
    }
    [this.names, this.#rows] = [[...rows.keys()], [...rows.values()]];
    [this.words, this.authors] = [new Words(this.names), new Authors(this.names)];
  }

  /** The rows that have any of these names. */
  rows(numbers) {
    const rows = [];
    for (const number of numbers) for (const row of this.#rows[number]) rows.push(row);
    return rows;
  }

  /** Those with the same words in any order, so "type 2 diabetes mellitus" finds its own. */
  headings(typed) {
    const words = wordsOf(typed);
    const [first = [], ...others] = words.map((word) => new Set(built(this.words).textsWith(word)));
    return [...first]
      .filter((number) => others.every((having) => having.has(number)))
      .filter(
        (number) => typed.includes("*") || wordsOf(this.names[number]).length === words.length,
      );
  }

  /** Those with this title, of which either may be the abbreviation. */
  journals(typed) {
    if (typed.includes("*")) return this.headings(typed);
    const wanted = titleWords(typed);
    this.#titles ??= this.names.map(titleWords);
    return [...this.names.keys()].filter((number) => sameJournal(wanted, this.#titles[number]));
  }

  /** Those with this name or code. */
  languages(typed) {
    const codes = languageCodes(typed);
    const has = (number) => languageCodes(this.names[number]).some((code) => codes.includes(code));
    return [...this.names.keys()].filter(has);
  }
}

/** A title ends where "Lancet (London, England)" does. */
const titleWords = (journal) =>
  wordsOf(journal.split(/ \(| : | = /)[0].toLowerCase()).filter(
    (word) => !rules.words.minor.includes(word),
  );

function sameJournal(one, other) {
  if (one.length !== other.length) return false;
  if (one.length < 2) return one[0] === other[0]; // A title of one word is never shortened.
  const abbreviates = (short, full) => short.every((word, at) => shortens(word, full[at]));
  return abbreviates(one, other) || abbreviates(other, one);
}

/** Med is cut from medicine, and Natl from national. */
function shortens(short, word) {
  const contracted =
    short.length > 3 && word.startsWith(short.slice(0, -1)) && word.endsWith(short.at(-1));
  return word.startsWith(short) || contracted || fold(short) === fold(word);
}

const languageCodes = (text) =>
  wordsOf(text.toLowerCase()).map((word) => rules.languages.get(word) ?? word.slice(0, 3));
