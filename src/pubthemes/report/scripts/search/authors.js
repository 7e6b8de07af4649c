// Authors, however a database or a searcher writes them: Mazza MG, M. G. Mazza, Mazza, Mario.
import { file, rules } from "#search/rules.js";
import { isLower, isTitle, isUpper, wordsOf } from "#search/spelling.js";

const SUFFIX = /,? (?:Jr|Sr|2nd|3rd|II|III)\b\.?/g;
/** A short cut for most names, as in "Mazza, Mario". */
const ONE_WORD_SURNAME = /^[^\s,]+(?=, (?![JS]r|II|\d))/;
const MOST_INITIALS = 3;
/** In words. A longer one is a committee's name, and its words are not surnames. */
const LONGEST_SURNAME = 3;

/** Whether a word is like "MG", "M.G." or "J-P". */
export const isInitials = (word) =>
  isUpper(word) && wordsOf(word).join("").replaceAll("*", "").length <= MOST_INITIALS;

function keysOf(surname) {
  if (/^[a-z]+$/i.test(surname)) return [surname.toLowerCase()];
  const lower = surname.normalize("NFC").toLowerCase().replaceAll("ß", "ss");
  const long = lower.replace(/[^\0-\x7f]/g, (letter) => rules.long_letters[letter] ?? letter);
  return (long === lower ? [lower] : [lower, long]).map((form) => wordsOf(form).join(""));
}

/** Given names and initials, in lower case. */
const givenOf = (words) =>
  words
    .flatMap((word) => wordsOf(word.replaceAll("*", "")))
    .flatMap((part) => (isInitials(part) ? [...part] : [part]))
    .map((name) => name.toLowerCase());

/** The words before the first comma, and those after it if there is one. */
function aroundComma(name) {
  const [before, ...after] = name.replace(SUFFIX, "").split(",");
  return [before.match(/\S+/g) ?? [], after.length ? (after.join(" ").match(/\S+/g) ?? []) : null];
}

/** The words of a stored author's surname, and the rest. */
function divided(author) {
  const [words, rest] = aroundComma(author);
  if (rest || words.length < 2) return [words, rest ?? []];
  let cut = words.length - 1;
  if (isInitials(words[cut])) {
    while (cut > 1 && isInitials(words[cut - 1])) cut--;
    return [words.slice(0, cut), words.slice(cut)];
  }
  while (cut > 1 && isLower(words[cut - 1])) cut--; // Jan van der Berg
  return [words.slice(cut), words.slice(0, cut)];
}

/** Each way of dividing what was typed into a surname and the rest. */
export function readings(typed) {
  const [words, rest] = aroundComma(typed);
  if (rest) return [[words, rest]];
  return words.flatMap((_, at) => {
    const parts = [words.slice(0, at + 1), words.slice(at + 1)];
    return parts[1].length && !isInitials(words.at(-1)) ? [parts, parts.toReversed()] : [parts];
  });
}

/** As in PubMed, Mazza M finds Mazza MG, and Mazza MG does not find Mazza M. */
function fits(typed, given) {
  const isName = (name) => name.length > 1;
  // Xiaoming is Xiao-Ming.
  if (typed.join("") === given.join("") && typed.some(isName)) return given.some(isName);
  const alike = (a, b) => a === b || a === b[0] || a[0] === b;
  return typed.length <= given.length && typed.every((name, at) => alike(name, given[at]));
}

/** Finds authors among distinct names, and gives their numbers, once `building` has ended. */
export class Authors {
  #bySurname = new Map();
  #byPart = new Map();

  constructor(names) {
    this.names = names;
    this.building = this.#build();
  }

  *#build() {
    for (const [number, name] of this.names.entries()) {
      const surname = name.match(ONE_WORD_SURNAME)?.[0] ?? divided(name)[0].join(" ");
      for (const key of keysOf(surname)) file(this.#bySurname, key, number);
      const parts = surname.split(/[ -]/);
      if (parts.length > 1 && parts.length <= LONGEST_SURNAME) {
        for (const key of parts.filter(isTitle).flatMap(keysOf)) file(this.#byPart, key, number);
      }
      if (number % 64 === 0) yield;
    }
  }

  /** The authors that one of the `readings` names. Møller alone finds Møller-Hansen too. */
  named(surname, rest) {
    let keys = keysOf(surname.join(" ")).filter(Boolean);
    const stems = keys.filter((key) => key.endsWith("*")).map((key) => key.slice(0, -1));
    if (stems.length) {
      keys = [...this.#bySurname.keys()].filter((key) =>
        stems.some((stem) => key.startsWith(stem)),
      );
    }
    const found = keys.flatMap((key) => this.#bySurname.get(key) ?? []);
    if (!rest.length) return found.concat(keys.flatMap((key) => this.#byPart.get(key) ?? []));
    // In "mazza mg", the case does not tell initials from a name.
    const typed = [rest, rest.map((word) => (isLower(word) ? word.toUpperCase() : word))].map(
      givenOf,
    );
    return found.filter((number) => {
      const given = givenOf(divided(this.names[number])[1]);
      return typed.some((one) => fits(one, given));
    });
  }
}
