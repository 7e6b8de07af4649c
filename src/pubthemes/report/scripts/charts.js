// Bars and columns. They are plain elements, so they fit any width and follow the colour scheme.
import { data, trends, updates } from "./data.js";
import { badge, card, counted, h, hue, largest, number, shortList } from "./dom.js";
import { sumLines } from "./selection.js";

const FEWEST_COLUMNS = 15;
const MOST_COLUMNS = 80;
const STRAY_SHARE = 0.01;

/** Labelled bars, from items of `{label, value, text, href, colour, extra}`. */
export function bars(items, shown, most = largest(items.map((item) => item.value))) {
  const digits = `--digits:${number(Math.round(most)).length + 0.5}ch`;
  return shortList("ul.bars", items, shown, ({ label, value, text, href, colour, extra }) =>
    h(
      "li",
      colour ? hue(colour) : {},
      h(
        href ? "a.row" : "div.row",
        { href, style: digits },
        h("span", label, extra),
        h("span.bar", h("i", { style: `width:${(100 * value) / most}%` })),
        h("span.number", text ?? number(value)),
      ),
    ),
  );
}

/** A column chart, from items of `{value, text, faint}`, with a function that labels its top. */
export function columns(items, top, axis) {
  const most = largest(items.map((item) => item.value)) || 1;
  const described = items
    .filter((item) => item.value)
    .map((item) => item.text)
    .join("; ");
  return h(
    "div.chart",
    { role: "img", "aria-label": described },
    top && h("div.chart-top", top(most)),
    h(
      "div.chart-columns",
      items.map(({ value, text, faint }) =>
        h(
          faint ? "span.faint" : "span",
          { title: text },
          value && h("i", { style: `height:${(100 * value) / most}%` }),
        ),
      ),
    ),
    axis,
  );
}

export const span = (first, last) => (first === last ? String(first) : `${first}–${last}`);

/** The axis starts where the papers do: the few stray early ones share its first column. */
function firstYear() {
  const perYear = sumLines(data.perYear);
  let strays = STRAY_SHARE * perYear.reduce((sum, count) => sum + count, 0);
  const dense = data.years.find((_, at) => (strays -= perYear[at]) < 0);
  const last = data.years.at(-1);
  const start = Math.max(Math.min(dense, last - FEWEST_COLUMNS), last - MOST_COLUMNS);
  return data.years.find((year) => year >= start);
}

function yearTicks(first, length) {
  const pooled = data.years[0] < first;
  const step = (labels) => [1, 2, 5, 10, 20].find((years) => length <= years * labels) ?? 50;
  const [major, minor] = [step(6), step(16)];
  return h(
    "div.chart-ticks",
    Array.from({ length }, (_, at) => {
      const year = first + at;
      if (pooled && at < length / 7) return h("span", at === 0 && `≤${year}`);
      const shown = year % major === 0 || (year % minor === 0 && major % minor === 0);
      return h(year % major ? "span.minor" : "span", shown && String(year));
    }),
  );
}

/** Papers per year, on the same axis for every set of papers. */
function yearChart(perYear) {
  const first = firstYear();
  const counts = Array(data.years.at(-1) - first + 1).fill(0);
  data.years.forEach((year, at) => (counts[Math.max(0, year - first)] += perYear[at]));
  const items = counts.map((value, at) => {
    const year = at === 0 && data.years[0] < first ? `${first} or earlier` : first + at;
    const faint = trends && first + at > trends.last;
    const note = faint ? " (the year may be unfinished)" : "";
    return { value, faint, text: `${year}: ${counted(value, "paper")}${note}` };
  });
  return columns(items, number, yearTicks(first, counts.length));
}

export function yearCard(perYear) {
  return (
    data.years.length > 1 && perYear.some(Boolean) && card("Papers per year", yearChart(perYear))
  );
}

export const trendOf = (theme) => trends?.themes[theme.index];

const ARROWS = { growing: "↑", fading: "↓" };
export const trendBadge = (direction) => badge(direction, `${ARROWS[direction]} ${direction}`);

function trendArrow(direction) {
  const named = { role: "img", title: direction, "aria-label": direction };
  return ["\u00a0", h(`span.badge.arrow.${direction}`, named, ARROWS[direction])];
}

/** In a dense list, a `brief` trend is only an arrow. */
export function themeBadges(theme, brief) {
  const direction = trendOf(theme)?.direction;
  const latest = updates.at(-1);
  return [
    direction && (brief ? trendArrow : trendBadge)(direction),
    latest?.newThemes.includes(theme.id) && badge("new", "New", "New in the latest update"),
    latest?.grown[theme.id] &&
      badge("new", `+${number(latest.grown[theme.id])}`, "Papers gained in the latest update"),
  ];
}
