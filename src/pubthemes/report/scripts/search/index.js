// The page's search: the twin of pubthemes.searching. Both run tests/searching/cases.toml.
import { highlights } from "#search/highlights.js";
import { rowsById } from "#search/ids.js";
import { Names } from "#search/names.js";
import { Problem, rules, useTables } from "#search/rules.js";
import { Search } from "#search/search.js";
import { built, Words } from "#search/words.js";

const NAMES = {
  authors: (paper) => paper.authors,
  first: (paper) => paper.authors?.slice(0, 1),
  last: (paper) => paper.authors?.slice(-1),
  journal: (paper) => [paper.journal],
  keywords: (paper) => paper.keywords,
  language: (paper) => [paper.language],
  mesh: (paper) => paper.mesh,
  types: (paper) => paper.types,
};
/** Milliseconds of work between two chances for the page to answer its reader. */
const SLICE = 20;
/** Phrases whose papers are kept, since each keystroke repeats all the search but its last word. */
const REMEMBERED = 500;

export class Index {
  #words = new Map();
  #names = new Map();
  #found = new Map();
  #ids;
  #preparing = this.#prepareAll();

  /** `tables` is what `pubthemes.searching.tables()` gives. */
  constructor(papers, tables) {
    useTables(tables);
    this.papers = papers;
    for (const part of ["title", "abstract"]) {
      this.#words.set(part, new Words(papers.map((paper) => paper[part])));
    }
    for (const [field, namesOf] of Object.entries(NAMES)) {
      this.#names.set(field, new Names(papers, namesOf));
    }
  }

  /** Does a slice of the indexing, and says whether all is done. A search does what it lacks. */
  prepare() {
    for (const end = performance.now() + SLICE; performance.now() < end; ) {
      if (this.#preparing.next().done) return true;
    }
    return false;
  }

  *#prepareAll() {
    for (const words of this.#words.values()) yield* words.building;
    for (const [field, names] of this.#names) {
      yield* names.building;
      yield* (["authors", "first", "last"].includes(field) ? names.authors : names.words).building;
    }
    yield this.ids;
  }

  /**
   * `rows` is 1 for each paper found. `problem` says why the search was not run, and `notes` how
   * it was read. While `typing`, the end may be unfinished, and a last word that no paper has is
   * a prefix.
   */
  search(text, { typing = false } = {}) {
    const search = new Search(this, text, typing);
    try {
      const rows = search.run();
      const inTitle = () => search.inTitle(rows);
      const spans = (shown) => highlights(shown, search.wanted);
      return { rows, problem: "", notes: search.allNotes(), wanted: search.wanted, inTitle, spans };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const rows = this.mask([]);
      return {
        rows,
        problem: error.message,
        notes: [],
        wanted: [],
        inTitle: () => rows,
        spans: () => [],
      };
    }
  }

  /** The characters [start, end) of each use of some phrases in any text. */
  spans(text, phrases) {
    return highlights(text, phrases);
  }

  names(field) {
    return built(this.#names.get(field));
  }

  /** 1 for the papers with a phrase in one of the texts of a field such as "tiab". */
  withWords(field, phrase, near = null) {
    const key = `${field} ${near} ${phrase}`;
    if (this.#found.size > REMEMBERED) this.#found.clear();
    if (!this.#found.has(key)) this.#found.set(key, this.#withWords(field, phrase, near));
    return this.#found.get(key).slice();
  }

  #withWords(field, phrase, near) {
    const found = this.mask([]);
    for (const part of rules.texts[field]) {
      const names = part in NAMES && this.names(part);
      const texts = built(names ? names.words : this.#words.get(part)).textsWith(phrase, near);
      this.mask(names ? names.rows(texts) : texts, found);
    }
    return found;
  }

  /** 1 at these rows. */
  mask(rows, mask = new Uint8Array(this.papers.length)) {
    for (const row of rows) mask[row] = 1;
    return mask;
  }

  get ids() {
    this.#ids ??= rowsById(this.papers);
    return this.#ids;
  }
}
