// What some papers have in common: the cards beside a list, whose every bar narrows the list.
import { here, link } from "#shell/address.js";
import { facetsOfKind, store } from "#store/store.js";
import { valueLabel } from "#themes/labels.js";
import { bars } from "#ui/charts.js";
import { card, h } from "#ui/dom.js";
import { number, percent } from "#ui/format.js";

const MOST_VALUES = 30;
const FIRST_VALUES = 6;

/** NLM's check tags, which nearly every paper has and which say nothing of its subject. */
const CHECK_TAGS =
  /^(humans?|animals?|(fe)?male|(young )?adult|middle aged?|aged(, 80 and over)?|adolescen(t|ce))$/i;

/** `note` adds to the label of a value, given it and its count. */
function valueBars(facet, tally, scope, note) {
  const items = tally.map(({ value, count }) => ({
    label: valueLabel(value),
    extra: note?.(value, count),
    value: count,
    colour: value.id ? value.colour : store.review.colours.none,
    href: link("papers", { ...scope, [facet.param]: value.id }),
  }));
  return bars(facet.param, items, facet.ordered && !facet.values[0].part ? 12 : FIRST_VALUES);
}

export function themesCard({ listed, scope }) {
  const facet = store.facets.get("theme");
  const tally = facet.tally(listed).sort((a, b) => b.count - a.count);
  return tally.length && !scope.theme && card("Themes", valueBars(facet, tally, scope));
}

/** The user's own facets give each value's rate among the papers that have one. */
function rateCard(facet, { listed, scope }) {
  const tally = facet.tally(listed, { unknown: true });
  const known = listed.length - facet.count(listed).at(-1);
  const rate = (value, count) =>
    value.id && h("span.aside", ` ${percent(count / known)} of ${number(known)}`);
  return known && card(facet.title, valueBars(facet, tally, scope, rate));
}

const rateCards = (selection) =>
  facetsOfKind("decision", "column").map((facet) => rateCard(facet, selection));

const describing = () => facetsOfKind("study", "concept", "record");

/** The commonest values of each facet. */
export function facetCards(selection) {
  const { listed, scope } = selection;
  const { params } = here();
  const cards = describing().map((facet) => {
    const tally = facet
      .tally(listed, { most: MOST_VALUES })
      .filter(({ value }) => !params.has(facet.param, value.id))
      .filter(({ value }) => facet.key !== "mesh" || !CHECK_TAGS.test(value.name));
    const repeated = listed.length === 1 || tally.some(({ count }) => count > 1);
    return tally.length && repeated && card(facet.title, valueBars(facet, tally, scope));
  });
  return [...rateCards(selection), ...cards];
}

function contrast([, share, elsewhere]) {
  const title = `${percent(share)} of the theme's papers, and ${percent(elsewhere)} of the others`;
  const ratio = share / elsewhere;
  const times = ratio < 10 ? ratio.toFixed(1) : number(Math.round(ratio));
  return h("span.aside", { title }, elsewhere ? ` ×${times}` : " only here");
}

/** The values that set a theme apart, the most telling first. Its designs are all given. */
export function distinctionCards(theme, selection) {
  const { listed, scope } = selection;
  const named = new Set();
  const cards = describing().map((facet) => {
    const telling = new Map((theme.distinctions[facet.key] ?? []).map((one) => [one[0], one]));
    // A concept may be of two kinds, as anxiety is a disease and a symptom.
    for (const name of facet.kind === "concept" ? telling.keys() : []) {
      if (named.has(name)) telling.delete(name);
      named.add(name);
    }
    if (!telling.size && facet.key !== "design") return null;
    const counts = facet.count(listed);
    const others = facet.key === "design" ? facet.values.filter(({ id }) => !telling.has(id)) : [];
    const tally = [...[...telling.keys()].map((id) => facet.valueWith(id)), ...others]
      .map((value) => ({ value, count: counts[value.index] }))
      .filter(({ count }) => count);
    if (!tally.length) return null;
    if (facet.key === "design" && counts.at(-1))
      tally.push({ value: facet.unknown, count: counts.at(-1) });
    const note = ({ id }) => telling.has(id) && contrast(telling.get(id));
    return card(facet.title, valueBars(facet, tally, scope, note));
  });
  const key = "× says how many times as common a value is in this theme as in the other papers.";
  const told = cards.some((one) => one?.querySelector(".aside"));
  return [...rateCards(selection), told && h("p.hint", key), ...cards];
}
