// Reading a search as PubMed does: operators apply from left to right.
//
// Steps are pairs of an operator and an operand, to be applied in turn, starting from all the
// papers. An operand is a Term, or more steps.
import { idKey } from "#search/ids.js";
import { note, problem, rules } from "#search/rules.js";
import { isAlpha, wordsOf } from "#search/spelling.js";

const OPERATORS = new Map(
  Object.entries({ AND: "AND", OR: "OR", NOT: "NOT", "&": "AND", "|": "OR" }),
);
const NOT_AN_ID =
  /(?<phrase>"[^"]*"?)|(?<tag>\[[^\]]*\]?)|(?<mark>[()\]]|(?<![^\s(])-(?=[^\s)-]))|(?<word>[^\s()"[\]]+)/;

/** A phrase, or a run of bare words, with its field. */
export class Term {
  constructor(text, rest = {}) {
    Object.assign(this, { field: "all", quoted: false, tag: "", near: null }, rest, { text });
  }

  toString() {
    return (this.quoted ? `"${this.text}"` : this.text) + this.tag;
  }
}

/** While `typing`, the end may be unfinished. Adds to `notes`; throws a Problem. */
export const parse = (text, typing, notes) =>
  new Parser(tokensOf(text, typing), typing, notes).steps(0);

const count = (text, letter) => text.split(letter).length - 1;
const fieldOf = (tag) => rules.fields.get(tag.slice(1, -1).trim().toLowerCase());

function tokensOf(typed, typing) {
  const { id, range, foreign } = rules.patterns;
  const text = typed.replace(/[“”„«»]/g, '"').replace(new RegExp(range, "gi"), '"$1:$2"');
  const token = new RegExp(`(?<id>${id.source})|${NOT_AN_ID.source}`, "gi");
  const tokens = [];
  for (let match = token.exec(text); match; match = token.exec(text)) {
    let [kind, found] = Object.entries(match.groups).find(([, group]) => group);
    if (kind === "id") {
      // A DOI may hold brackets, and may stand in them.
      while (found.endsWith(")") && count(found, ")") > count(found, "("))
        found = found.slice(0, -1);
      token.lastIndex = match.index + found.length;
    } else if (kind === "phrase") {
      if (count(found, '"') === 1 && !typing) throw problem("unclosed", "quotation mark");
      found = found.replaceAll('"', "").trim();
    } else if (kind === "tag" && !found.endsWith("]")) {
      if (typing) break;
      throw problem("unclosed", "]");
    } else if (kind === "mark") {
      kind = found;
    } else if (kind === "word") {
      // "adj" may be the start of adjuvant, and a lone "or" of oral.
      const unfinished = typing && isAlpha(found) && token.lastIndex === text.length;
      const isForeign = foreign.test(found) || rules.words.foreign_operators.includes(found);
      if (isForeign && !unfinished) throw problem("foreign", found);
      if (OPERATORS.has(found.toUpperCase()) && (tokens.length || !unfinished)) kind = "operator";
      else if (!wordsOf(found).length && found !== ":" && found !== "*") continue;
    }
    tokens.push({ kind, text: found });
  }
  return tokens;
}

class Parser {
  constructor(tokens, typing, notes) {
    Object.assign(this, { tokens, typing, notes, at: 0 });
  }

  get ended() {
    return this.at >= this.tokens.length;
  }

  nextIs(...kinds) {
    return kinds.includes(this.tokens[this.at]?.kind);
  }

  take() {
    return this.tokens[this.at++];
  }

  /** Up to the end, or to the bracket that closes this depth. */
  steps(depth) {
    if (depth > rules.limits.depth) throw problem("too_deep");
    const steps = [];
    while (!this.ended && !(depth && this.nextIs(")"))) {
      const typed = [];
      while (this.nextIs("operator", "-")) typed.push(this.take().text);
      if (this.ended && this.typing && steps.length) break;
      const joining = typed.map((text) => this.operator(text));
      const negated = joining.at(-1) === "NOT" && joining.pop();
      const tooMany = joining.includes("NOT") || joining.length > Math.min(steps.length, 1);
      if (typed.length && (this.ended || this.nextIs(")") || tooMany)) {
        throw problem("lone_operator", typed[0]);
      }
      const operand = typed.at(-1) === "-" ? this.unit(depth, true) : this.units(depth);
      if (joining[0] === "OR") steps.push(["OR", negated ? [["NOT", operand]] : operand]);
      else steps.push([negated ? "NOT" : "AND", operand]);
    }
    return steps;
  }

  operator(text) {
    const operator = OPERATORS.get(text.toUpperCase()) ?? "NOT";
    if (isAlpha(text) && text !== operator && operator !== "AND") {
      this.notes.push(note("operator", text, operator));
    }
    return operator;
  }

  /** What stands side by side belongs together. */
  units(depth) {
    const units = [];
    do units.push(["AND", this.unit(depth)]);
    while (!this.ended && !this.nextIs("operator", "-", ")"));
    return units;
  }

  unit(depth, alone = false) {
    const { kind, text } = this.take();
    if (kind === ")" || kind === "]") throw problem("unopened", text);
    if (kind === "tag") throw problem("lone_tag", text);
    if (kind === "id") return this.ids(text);
    let unit;
    if (kind === "(") {
      unit = this.steps(depth + 1);
      if (!this.take() && !this.typing) throw problem("unclosed", ")");
      if (!unit.length) throw problem("no_words", "()");
    } else if (kind === "phrase") {
      unit = new Term(text, { quoted: true });
    } else {
      unit = new Term(alone ? text : this.run(text));
    }
    return this.nextIs("tag") ? tagged(unit, this.take().text) : unit;
  }

  /** Bare words. "and" is one of them in a name such as Head and Neck Neoplasms[mh]. */
  run(first) {
    const words = [first];
    while (this.nextIs("word") || this.inName()) words.push(this.take().text);
    return words.join(" ");
  }

  inName() {
    for (let place = this.at; place < this.tokens.length; place++) {
      const { kind, text } = this.tokens[place];
      if (kind === "tag" && place > this.at + 1) {
        return ["ta", "mh", "noexp", "majr"].includes(fieldOf(text));
      }
      if (kind !== "word" && !(kind === "operator" && ["and", "&"].includes(text))) break;
    }
    return false;
  }

  /** Ids side by side are a list. */
  ids(first) {
    const names = [first];
    while (this.nextIs("id", "tag")) {
      const { kind, text } = this.take();
      if (kind === "id") names.push(text);
      else if (fieldOf(text) !== "id") return tagged(new Term(names.join(" ")), text);
    }
    const bad = names.find((name) => name.includes("/") && !/^(\d+|10\..+)$/.test(idKey(name)));
    if (bad) throw problem("bad_link", bad);
    return new Term(names.map(idKey).join(" "), { field: "id" });
  }
}

/** A tag after brackets applies to each term inside that has none. */
function tagged(unit, tag) {
  const [name, ...distance] = tag.slice(1, -1).toLowerCase().split(":~");
  const field = rules.fields.get(name.trim());
  if (!field) throw problem("unknown_tag", tag);
  if (Array.isArray(unit))
    return unit.map(([operator, operand]) => [operator, tagged(operand, tag)]);
  if (unit.field !== "all") return unit;
  const term = new Term(unit.text, { ...unit, field, tag });
  if (distance.length) {
    const usable = term.quoted && term.text.includes(" ") && ["tiab", "ti", "ab"].includes(field);
    if (!usable || !/^\d{1,6}$/.test(distance.join().trim())) throw problem("bad_proximity", term);
    term.near = Number(distance[0]);
  } else if ((field === "dp" || field === "id") && !term.quoted) {
    // As in: stroke 2015:2020[dp]
    const words = term.text.split(" ");
    const cut = words.findLastIndex((word) => !/^[\d/:,;–-]+$/.test(word)) + 1;
    if (cut > 0 && cut < words.length) {
      const parts = [
        new Term(words.slice(0, cut).join(" ")),
        new Term(words.slice(cut).join(" "), term),
      ];
      return parts.map((part) => ["AND", part]);
    }
  }
  return term;
}
