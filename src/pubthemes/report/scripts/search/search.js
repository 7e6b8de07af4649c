// One search. Its methods give masks of the papers.
import { isInitials, readings } from "#search/authors.js";
import { idKey } from "#search/ids.js";
import { listed, note, problem, rules } from "#search/rules.js";
import { wordsOf } from "#search/spelling.js";
import { parse, Term } from "#search/syntax.js";
import { built } from "#search/words.js";

/** In words: an author with no tag, and a name with a tag and no quotes. */
const [LONGEST_AUTHOR, LONGEST_NAME] = [4, 20];

const CITED = /^[A-Z][a-z]+(?:,? (?:[A-Z]\.?){1,2}|, [A-Z][a-z]+)$/;

/** Changes `found`. */
function apply(operator, found, its) {
  for (let row = 0; row < found.length; row++) {
    if (operator === "OR") found[row] |= its[row];
    else found[row] &= operator === "NOT" ? 1 - its[row] : its[row];
  }
  return found;
}

export class Search {
  notes = [];
  missing = new Set();
  /** The phrases to mark in a paper's text: those that no NOT is applied to. */
  wanted = [];
  #negated = false;
  #steps = [];

  constructor(index, text, typing) {
    Object.assign(this, { index, typing, text: text.trim().replace(/\s+/g, " ") });
  }

  run() {
    if (this.text.length > rules.limits.query) throw problem("too_long");
    const pasted = this.pasted();
    if (pasted) return pasted;
    this.#steps = parse(this.text, this.typing, this.notes);
    if (this.text && !this.#steps.length) throw problem("no_words", this.text);
    return this.steps(this.#steps, this.typing && /\p{L}$/u.test(this.text));
  }

  allNotes() {
    const missing = this.missing.size ? [note("not_found", listed([...this.missing]))] : [];
    return [...new Set([...this.notes, ...missing])];
  }

  /** Of the rows found, those that the search would find by their titles too. */
  inTitle(rows) {
    const again = new Search(this.index, this.text, this.typing);
    again.anywhere = (term) =>
      again.#negated ? this.index.mask([]) : this.index.withWords("ti", term.text, term.near);
    const isPrefix = this.typing && this.wanted.at(-1)?.endsWith("*");
    return apply("AND", again.steps(this.#steps, isPrefix), rows);
  }

  /** A list of ids or a title, whose marks and small words are no syntax. */
  pasted() {
    const { text, index } = this;
    const whole = /[^\p{L}\p{N}]/u.test(text) && index.ids.get(text.toLowerCase());
    if (whole) return index.mask(whole);
    const names = text.replace(/\b(?:pmids?|doi)\b:? /gi, "").match(/[^\s,;]+/g) ?? [];
    const known = names.filter((name) => index.ids.has(idKey(name))).length;
    const share = names.every((name) => /^\d+$/.test(name)) ? 0.5 : 1;
    if (names.length > 1 && known >= share * names.length) {
      this.notes.push(note("ids"));
      return this.withIds(names);
    }
    const misread = names.length >= rules.limits.title && /\b(?:or|not|Or|Not)\b/.test(text);
    const translated = names.length > 1 && text.startsWith("[");
    if (translated || (misread && !/\b(?:OR|NOT)\b|"/.test(text))) {
      const found = index.withWords("ti", text);
      if (found.includes(1)) {
        this.notes.push(note("title"));
        this.wanted.push(text);
        return found;
      }
    }
    return null;
  }

  /** `openEnded` says that the last word may be unfinished. */
  steps(steps, openEnded) {
    const found = this.index.mask([]).fill(1);
    const outside = this.#negated;
    steps.forEach(([operator, operand], place) => {
      const last = openEnded && place === steps.length - 1 && operator !== "NOT";
      this.#negated = outside !== (operator === "NOT");
      apply(
        operator,
        found,
        Array.isArray(operand) ? this.steps(operand, last) : this.term(operand, last),
      );
    });
    this.#negated = outside;
    return found;
  }

  term(term, openEnded) {
    if (!wordsOf(term.text).length) throw problem("no_words", term);
    if (term.field === "id") return this.withIds(term.text.match(/[^\s,]+/g));
    if (term.field === "dp") return this.inYears(term);
    if (term.field in rules.names) return this.withName(term);
    if (term.field === "all" && !term.quoted)
      return this.withBareWords(term.text.split(" "), openEnded);
    return this.withPhrase(term, openEnded);
  }

  withIds(names) {
    const found = this.index.mask([]);
    for (const name of names) {
      const rows = this.index.ids.get(idKey(name));
      if (rows) this.index.mask(rows, found);
      else this.missing.add(name);
    }
    return found;
  }

  inYears(term) {
    const [, first, from, last = first, to] = term.text.match(rules.patterns.dates) ?? [];
    if (!first || last < first) throw problem("bad_dates", term);
    const wholeYears = /^(\/0?1){0,2}:(\/12(\/31)?)?$/.test(`${from}:${to ?? ""}`);
    if (!wholeYears || (from && to === undefined)) this.notes.push(note("years", term));
    const { papers } = this.index;
    if (!papers.some((paper) => paper.year)) this.notes.push(note("no_field", "years", term));
    return Uint8Array.from(papers, ({ year }) => year > 0 && year >= +first && year <= +last);
  }

  withPhrase(term, openEnded) {
    let found = this.anywhere(term);
    let { text } = term;
    if (openEnded && !found.includes(1)) {
      text += "*";
      found = this.anywhere(new Term(text, term));
      if (found.includes(1)) this.notes.push(note("prefix", term.text));
    }
    if (!found.includes(1)) this.missing.add(String(term));
    if (!this.#negated) this.wanted.push(...(term.near === null ? [text] : text.split(" ")));
    return found;
  }

  /** With no tag, a word may also be an author's surname, an id or a year. */
  anywhere(term) {
    const { index } = this;
    const found = index.withWords(term.field, term.text, term.near);
    if (term.field === "all") {
      const [words, names] = [term.text.split(" "), index.names("authors")];
      index.mask(names.rows(built(names.authors).named(words, [])), found);
      index.mask(this.byAuthor(words), found);
      index.mask(index.ids.get(term.text.toLowerCase()) ?? [], found);
      if (/^\d{4}$/.test(term.text)) {
        for (const [row, { year }] of index.papers.entries()) {
          if (year && year === +term.text) found[row] = 1;
        }
      }
    }
    return found;
  }

  /** Every word must occur, but words that name an author go together. */
  withBareWords(typed, openEnded) {
    const found = this.index.mask([]).fill(1);
    const words = typed.filter((word) => wordsOf(word).length);
    for (let at = 0, end; at < words.length; at = end) {
      end = Math.min(at + LONGEST_AUTHOR, words.length);
      while (end > at + 1 && !this.isAuthor(words.slice(at, end))) end--;
      const term = new Term(words.slice(at, end).join(" "));
      if (end > at + 1) this.notes.push(note("author", term));
      apply("AND", found, this.withPhrase(term, openEnded && end === words.length));
    }
    return found;
  }

  /** Wang Q is one even if the papers have only other Wangs. */
  isAuthor(words) {
    const authors = built(this.index.names("authors").authors);
    const asCited = CITED.test(words.join(" ")) && authors.named(words.slice(0, 1), []).length > 0;
    return asCited || this.byAuthor(words).length > 0;
  }

  /** The rows of an author with no tag. In "long term", "term" is no given name. */
  byAuthor(words) {
    if (words.length < 2 || words.length > LONGEST_AUTHOR) return [];
    const names = this.index.names("authors");
    const mayBeGivenName = (word) =>
      !rules.words.minor.includes(word) &&
      (isInitials(word) || word.length < 3 || !this.index.withWords("tiab", word).includes(1));
    const numbers = readings(words.join(" ")).flatMap(([surname, rest]) => {
      const found = rest.length ? built(names.authors).named(surname, rest) : [];
      return found.length && rest.every(mayBeGivenName) ? found : [];
    });
    return names.rows(numbers);
  }

  /** In `stroke Lancet[ta]`, the tag takes as many of the last words as make a name. */
  withName(term) {
    const [field, called] = rules.names[term.field];
    const names = this.index.names(field);
    if (!names.names.length) {
      this.notes.push(note("no_field", called, term));
      return this.index.mask([]);
    }
    let { text } = term;
    if (field === "mesh") {
      if (text.includes("/")) this.notes.push(note("subheading", term));
      if (term.field !== "noexp") this.notes.push(note("narrower"));
      if (term.field === "majr") this.notes.push(note("major"));
      [text] = text.split("/");
    }
    const words = text.match(/\S+/g) ?? [];
    const cuts = term.quoted || words.length > LONGEST_NAME ? 1 : words.length;
    let [numbers, cut] = [[], -1];
    while (!numbers.length && ++cut < cuts)
      numbers = named(names, field, words.slice(cut).join(" "));
    const name = numbers.length ? words.slice(cut).join(" ") : text;
    const found = this.index.mask(names.rows(numbers));
    if (!numbers.length) {
      this.missing.add(String(term));
    } else if (cut) {
      this.notes.push(note("split", term.tag, name));
      apply("AND", found, this.withBareWords(words.slice(0, cut), false));
    }
    if (field === "mesh" || field === "types" || (field === "journal" && !numbers.length)) {
      const exact = new Set(numbers);
      const longer = built(names.words)
        .textsWith(name)
        .filter((number) => !exact.has(number));
      if (longer.length && term.field !== "noexp") {
        const others = listed(longer.map((number) => names.names[number]).sort());
        this.notes.push(note("other_names", term.tag, others));
      }
    }
    return found;
  }
}

function named(names, field, typed) {
  if (["authors", "first", "last"].includes(field)) {
    return readings(typed).flatMap((reading) => built(names.authors).named(...reading));
  }
  if (field === "language") return wordsOf(typed).length === 1 ? names.languages(typed) : [];
  return field === "journal" ? names.journals(typed) : names.headings(typed);
}
