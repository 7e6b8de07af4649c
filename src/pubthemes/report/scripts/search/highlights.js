// Where in one text the words of a search are.
import { CHANGED, plain, plainLetter } from "#search/spelling.js";
import { built, Words } from "#search/words.js";

/** The characters [start, end) of each use of the phrases, in order and with no overlap. */
export function highlights(text, phrases) {
  if (!text || !phrases.length) return [];
  const words = built(new Words([text]));
  const [places, origin] = [[...plain(text).matchAll(/[0-9A-Za-z\x80-\uffff]+/g)], origins(text)];
  const found = phrases.flatMap((phrase) => {
    const spans = words.spans(phrase);
    return Array.from({ length: spans.length / 2 }, (_, at) => {
      const [first, last] = [places[spans[2 * at]], places[spans[2 * at + 1]]];
      const end = origin[last.index + last[0].length - 1];
      return [origin[first.index], end + text.slice(end).match(/^.\p{M}*/u)[0].length];
    });
  });
  const joined = [];
  for (const [start, end] of found.sort((a, b) => a[0] - b[0])) {
    if (start <= joined.at(-1)?.[1]) joined.at(-1)[1] = Math.max(joined.at(-1)[1], end);
    else joined.push([start, end]);
  }
  return joined;
}

/** For each character of the plain text, the place of the one that it came from. */
function origins(text) {
  const origin = [];
  let at = 0;
  for (const { 0: found, index } of text.matchAll(CHANGED)) {
    while (at < index) origin.push(at++);
    origin.push(...Array(plainLetter(found).length).fill(at));
    at += found.length;
  }
  while (at < text.length) origin.push(at++);
  return origin;
}
