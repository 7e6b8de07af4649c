// A positional index of words, in which IL-6, IL6 and IL 6 are one name.
//
// Each word keeps the width of the gap before it, so a search can join the words of "PD-L1" to
// find PDL1 and yet never read "a trial" as "atrial". Spans are the positions of the first and the
// last word of each match, in one flat list.
import { file, problem, rules } from "#search/rules.js";
import { fold, isAlpha, isTitle, isUpper, plain, WORD, wordsOf } from "#search/spelling.js";

const [NO_CUT, HYPHEN, SPACE, WIDE] = [-1, 0, 1, 2];
const IN_WORD = -1;
const WIDTH = Int8Array.from({ length: 128 }, (_, code) => {
  const letter = String.fromCharCode(code);
  return /[0-9a-z]/i.test(letter)
    ? IN_WORD
    : ({ "-": HYPHEN, " ": SPACE, "(": SPACE }[letter] ?? WIDE);
});
const isDigit = (text) => /^\d+$/.test(text);

/** A phrase's letters; the widest gap allowed before each; and whether there must be one. */
function lettersOf(phrase) {
  const text = plain(phrase);
  const [widest, needed] = [[], []];
  let [letters, last, end] = ["", "", 0];
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (word.length > rules.limits.word) throw problem("too_long");
    let gap = text.slice(end, index);
    end = index + word.length;
    for (const letter of word.split("")) {
      const [digits, turn] = [isDigit(last + letter), isDigit(last) !== isDigit(letter)];
      if (gap) {
        widest.push(/[^-]/.test(gap) ? WIDE : SPACE);
        needed.push(digits || last === "*" || (widest.at(-1) === WIDE && !turn));
      } else {
        widest.push(digits || (last + letter).includes("*") ? NO_CUT : turn ? SPACE : HYPHEN);
        needed.push(false);
      }
      [letters, last, gap] = [letters + letter, letter, ""];
    }
  }
  return [letters, widest, [...needed, true]];
}

/** Where a word that begins at `start` may end. */
function* cuts(start, widest, needed) {
  for (let end = start + 1; end < Math.min(needed.length, start + rules.limits.word + 1); end++) {
    if (needed[end] || widest[end] !== NO_CUT) yield end;
    if (needed[end]) return;
  }
}

/** The first of some ascending numbers that is `least` or more. */
function placeOf(numbers, least) {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

function doubled(numbers) {
  const more = new numbers.constructor(2 * numbers.length);
  more.set(numbers);
  return more;
}

function joined(some, more) {
  if (!some) return more;
  const both = new Int32Array(some.length + more.length);
  both.set(some);
  both.set(more, some.length);
  return both;
}

/** The words of some texts. Nothing can be found until `building` has run to its end. */
export class Words {
  #tokens = new Int32Array(512);
  #gaps = new Uint8Array(512);
  #size = 0;
  #ends = [];
  #spelt = [""];
  #hashes = [0];
  #slots = new Int32Array(1024);
  #byKey = new Map();
  #bySpelling = new Map();
  #byInitial = new Map();
  #small;
  #positions;
  #starts;

  constructor(texts) {
    this.building = this.#build(texts);
  }

  *#build(texts) {
    for (const text of texts) yield this.#add(plain(text ?? ""));
    const spelt = this.#spelt;
    this.#small = new Uint8Array(spelt.length);
    for (let word = 1; word < spelt.length; word++) {
      this.#small[word] = spelt[word].length < 3 && isAlpha(spelt[word]) && !isUpper(spelt[word]);
      file(this.#byKey, fold(spelt[word]), word);
      file(this.#bySpelling, spelt[word].toLowerCase(), word);
      if (word % 256 === 0) yield;
    }
    for (const spelling of this.#bySpelling.keys()) file(this.#byInitial, spelling[0], spelling);
    this.#sort();
  }

  /** Words are hashed in place, which is three times as quick as cutting them out for a Map. */
  #add(text) {
    while (this.#tokens.length <= this.#size + text.length) {
      [this.#tokens, this.#gaps] = [doubled(this.#tokens), doubled(this.#gaps)];
    }
    const [tokens, gaps] = [this.#tokens, this.#gaps];
    let [size, start, hash, gap] = [this.#size, -1, 0, WIDE];
    for (let at = 0; at <= text.length; at++) {
      const code = at < text.length ? text.charCodeAt(at) : 0;
      const width = code < 128 ? WIDTH[code] : IN_WORD;
      if (width === IN_WORD) {
        if (start < 0) start = at;
        hash = Math.imul(hash ^ code, 0x01000193);
      } else if (start < 0) {
        gap += width;
      } else {
        tokens[size] = this.#number(text, start, at, hash >>> 2);
        gaps[size++] = Math.min(gap, WIDE);
        start = -1;
        hash = 0;
        gap = width;
      }
    }
    this.#ends.push(size);
    this.#size = size + 1; // Word 0 ends each text, so that no phrase runs into the next.
  }

  #number(text, start, end, hash) {
    const mask = this.#slots.length - 1;
    let slot = hash & mask;
    for (; this.#slots[slot]; slot = (slot + 1) & mask) {
      const word = this.#slots[slot];
      const known = this.#spelt[word];
      if (this.#hashes[word] !== hash || known.length !== end - start) continue;
      let same = 0;
      while (same < known.length && known.charCodeAt(same) === text.charCodeAt(start + same))
        same++;
      if (same === known.length) return word;
    }
    const word = this.#spelt.push(text.slice(start, end)) - 1;
    this.#slots[slot] = word;
    this.#hashes.push(hash);
    if (2 * word > mask) this.#spread();
    return word;
  }

  #spread() {
    const slots = new Int32Array(4 * this.#slots.length);
    this.#slots = slots;
    for (let word = 1; word < this.#hashes.length; word++) {
      let slot = this.#hashes[word] & (slots.length - 1);
      while (slots[slot]) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = word;
    }
  }

  /** A counting sort of the positions by word. */
  #sort() {
    const [tokens, size] = [this.#tokens, this.#size];
    const [starts, positions] = [new Int32Array(this.#spelt.length + 1), new Int32Array(size)];
    [this.#starts, this.#positions] = [starts, positions];
    for (let at = 0; at < size; at++) starts[tokens[at]]++;
    for (let word = 1; word < starts.length; word++) starts[word] += starts[word - 1];
    for (let at = size - 1; at >= 0; at--) positions[--starts[tokens[at]]] = at;
  }

  /** The texts with a phrase or, in any order, its words and at most `near` others. */
  textsWith(phrase, near = null) {
    const spans = near === null ? this.spans(phrase) : this.#near(phrase.split(" "), near);
    const ends = this.#ends;
    const [texts, seen] = [[], new Uint8Array(ends.length)];
    for (let at = 0, text = 0; at < spans.length; at += 2) {
      if (spans[at] > ends[text] || spans[at] <= ends[text - 1]) text = placeOf(ends, spans[at]);
      if (!seen[text]) texts.push(text);
      seen[text] = 1;
    }
    return texts;
  }

  /** Tries each way of cutting the phrase's letters into words that follow one another. */
  spans(phrase) {
    const [letters, widest, needed] = lettersOf(phrase);
    const reached = [];
    for (let start = 0; start < letters.length; start++) {
      const beforeDigit = widest[start] === SPACE && isDigit(letters[start]);
      const open = reached[start] && this.#followed(reached[start], widest[start], beforeDigit);
      if (start && !open?.length) continue;
      for (const end of cuts(start, widest, needed)) {
        const forms = this.#forms(letters.slice(start, end), end === letters.length);
        if (!forms.size) continue;
        reached[end] = joined(reached[end], start ? this.#ending(open, forms) : this.#uses(forms));
      }
    }
    return reached[letters.length] ?? [];
  }

  #uses(words) {
    const [positions, starts] = [this.#positions, this.#starts];
    let size = 0;
    for (const word of words) size += 2 * (starts[word + 1] - starts[word]);
    const spans = new Int32Array(size);
    size = 0;
    for (const word of words) {
      for (let at = starts[word]; at < starts[word + 1]; at++, size += 2) {
        spans[size] = spans[size + 1] = positions[at];
      }
    }
    return spans;
  }

  /** The spans whose next word is close enough, with that word. */
  #followed(spans, widest, beforeDigit) {
    const [tokens, gaps, small] = [this.#tokens, this.#gaps, this.#small];
    const longer = new Int32Array(spans.length);
    let size = 0;
    for (let at = 0; at < spans.length; at += 2) {
      const last = spans[at + 1];
      const allowed = beforeDigit && small[tokens[last]] ? HYPHEN : widest; // AT1 is not "at 1".
      if (gaps[last + 1] > allowed) continue;
      longer[size++] = spans[at];
      longer[size++] = last + 1;
    }
    return longer.subarray(0, size);
  }

  /** The spans that end with one of these words. */
  #ending(spans, words) {
    const kept = [];
    for (let at = 0; at < spans.length; at += 2) {
      if (words.has(this.#tokens[spans[at + 1]])) kept.push(spans[at], spans[at + 1]);
    }
    return Int32Array.from(kept);
  }

  /** The numbers of a word's spellings. Its case tells AIDS from the plural of aid. */
  #forms(word, isLast) {
    const lower = word.toLowerCase();
    const spellings = [];
    if (word.includes("*")) {
      const fits = new RegExp(`^${lower.replace(/\*+/g, ".*")}$`);
      const tried = lower[0] === "*" ? this.#bySpelling.keys() : this.#byInitial.get(lower[0]);
      for (const spelling of tried ?? []) if (fits.test(spelling)) spellings.push(spelling);
    } else {
      const subtypes = isLast && isDigit(word.at(-1)) ? rules.words.subtypes : [];
      spellings.push(lower, ...subtypes.map((subtype) => lower + subtype));
    }
    const alike = this.#byKey.get(fold(word.replaceAll("*", ""))) ?? [];
    return new Set([...alike, ...spellings.flatMap((one) => this.#bySpelling.get(one) ?? [])]);
  }

  /** Each word is tried as the first, with the nearest use of each other word after it. */
  #near(typed, most) {
    const uses = new Map();
    for (const one of typed.filter((word) => wordsOf(word).length)) {
      const word = isTitle(one) ? one.toLowerCase() : one;
      if (!uses.has(word)) uses.set(word, { ...this.#sorted(this.spans(word)), times: 0 });
      uses.get(word).times++;
    }
    const [all, found] = [[...uses.values()], []];
    for (const opening of all) {
      const next = all.map(() => 0);
      opening.firsts.forEach((start, use) => {
        const opened = opening.lasts[use];
        let end = opened;
        let inside = opened - start + 1;
        for (let other = 0; other < all.length; other++) {
          const { firsts, lasts, times } = all[other];
          while (firsts[next[other]] <= opened) next[other]++;
          for (let at = next[other]; at < next[other] + times - (all[other] === opening); at++) {
            if (at >= firsts.length) return;
            end = Math.max(end, lasts[at]);
            inside += lasts[at] - firsts[at] + 1;
          }
        }
        const close = end - start + 1 - inside <= most;
        if (close && this.#ends[placeOf(this.#ends, start)] > end) found.push(start, end);
      });
    }
    return found;
  }

  /** Each span is packed into one number, because typed arrays sort quickly. */
  #sorted(spans) {
    const LONGEST = 256;
    const packed = new Float64Array(spans.length / 2)
      .map((_, at) => spans[2 * at] * LONGEST + spans[2 * at + 1] - spans[2 * at])
      .sort();
    const firsts = packed.map((span) => Math.floor(span / LONGEST));
    return { firsts, lasts: packed.map((span, at) => firsts[at] + (span % LONGEST)) };
  }
}

/** Runs what is left of a build, and gives what it built. */
export function built(part) {
  while (!part.building.next().done);
  return part;
}
