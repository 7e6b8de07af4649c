// Marking the words that were searched for, and a theme's subject terms.
import { store } from "#store/store.js";
import { h } from "#ui/dom.js";

/** The text as nodes. Where a term and a hit overlap, the hit is marked. */
export function marked(text, search, theme) {
  const hits = search?.spans(text) ?? [];
  const isFree = ([start, end]) => !hits.some((hit) => hit[0] < end && start < hit[1]);
  const terms = theme
    ? store.termSpans(
        text,
        theme.terms.map((term) => term.text),
      )
    : [];
  const spans = [
    ...hits.map((span) => [...span, "hit"]),
    ...terms.filter(isFree).map((span) => [...span, "term"]),
  ].sort((a, b) => a[0] - b[0]);
  const nodes = [];
  let done = 0;
  for (const [start, end, kind] of spans) {
    nodes.push(text.slice(done, start), h(`mark.${kind}`, text.slice(start, end)));
    done = end;
  }
  return [nodes, text.slice(done)];
}
