// Which spellings are the same word.
import { rules } from "#search/rules.js";

export const CHANGED = /['’][sS]\b|[^\0-\x7f]/gu;
export const WORD = /[0-9A-Za-z*\x80-\uffff]+/g;
const plainLetters = new Map();

/** The text without accents or 's, and with Greek letters spelt out. */
export const plain = (text) => text.replace(CHANGED, plainLetter);

export function plainLetter(found) {
  if (!plainLetters.has(found)) plainLetters.set(found, replacement(found));
  return plainLetters.get(found);
}

function replacement(found) {
  if (/^['’].|\xad/.test(found)) return "";
  if (!/[\p{L}\p{M}\p{N}]/u.test(found)) {
    return rules.folding.hyphens.includes(found) ? "-" : /\p{Zs}/u.test(found) ? " " : ".";
  }
  if (found >= "\u3040" && found <= "\u9fff") return `-${found}-`;
  return [...found.normalize("NFKD").replace(/\p{M}/gu, "")]
    .map(
      (part) => rules.letters.get(part.toLowerCase()) ?? (/[\p{L}\p{N}]/u.test(part) ? part : "."),
    )
    .join("");
}

/** The words of what was typed, with their asterisks. */
export const wordsOf = (text) =>
  (plain(text).match(WORD) ?? []).filter((word) => /[^*]/.test(word));
export const isUpper = (word) => word === word.toUpperCase() && word !== word.toLowerCase();
export const isLower = (word) => word === word.toLowerCase() && word !== word.toUpperCase();
export const isTitle = (word) => /^\p{Lu}\p{Ll}*$/u.test(word);
export const isAlpha = (word) => /^\p{L}+$/u.test(word);

/** The twin of `pubthemes.text.tokens.fold`, for plain words. */
export function fold(word) {
  const { irregular, notPlural, british, endings, spellings } = rules.folding;
  let key = word.toLowerCase();
  if (word.length <= 5 && isUpper(word.slice(0, 2))) {
    return word.endsWith("s") ? key.slice(0, -1) : key;
  }
  if (key.length < 4 || !isAlpha(key)) return key;
  if (/[ao]e/.test(key)) key = key.replace(british, "e");
  if (irregular.has(key)) return irregular.get(key);
  if (/[se]$/.test(key) && !notPlural.has(key)) {
    const ending = endings.find(([plural]) => plural.test(key));
    if (ending) key = key.replace(...ending);
  }
  return spellings.reduce((spelt, rule) => spelt.replace(...rule), key);
}
