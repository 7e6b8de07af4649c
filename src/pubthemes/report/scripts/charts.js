// Bars and columns. They are plain elements, so they fit any width and follow the colour scheme.
import { papers, trends, updates } from "./data.js";
import { badge, counted, h, hue, largest, number, shortList } from "./dom.js";

const MOST_COLUMNS = 60;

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
export const allYears = [...new Set(papers.year)].filter(Boolean).sort((a, b) => a - b);

/** Papers per year, on the same axis for every set of papers. */
export function yearChart(rows) {
  // A stray old paper, or a mistyped year, shares the first column so as not to squeeze the rest.
  const last = allYears.at(-1);
  const first = allYears.find((year) => year > last - MOST_COLUMNS);
  const counts = Array(last - first + 1).fill(0);
  for (const row of rows) if (papers.year[row]) counts[Math.max(0, papers.year[row] - first)]++;
  const label = (year) => (year === first && allYears[0] < first ? `${year} or earlier` : year);
  const items = counts.map((value, at) => {
    const faint = trends && first + at > trends.last;
    const note = faint ? " (the year may be unfinished)" : "";
    return { value, faint, text: `${label(first + at)}: ${counted(value, "paper")}${note}` };
  });
  const step = (labels) => [1, 2, 5, 10, 20].find((years) => counts.length <= years * labels);
  const [major, minor] = [step(5), step(16)];
  const ticks = counts.map((_, at) => {
    const year = first + at;
    const shown = year % major === 0 || (year % minor === 0 && major % minor === 0);
    return h(year % major ? "span.minor" : "span", shown && String(year));
  });
  return columns(items, number, h("div.chart-ticks", ticks));
}

export const hasYears = (rows) => allYears.length > 1 && rows.some((row) => papers.year[row]);
export const trendOf = (theme) => trends?.themes[theme.index];

export function themeBadges(theme) {
  const direction = trendOf(theme)?.direction;
  const latest = updates.at(-1);
  return [
    direction && badge(direction, direction === "growing" ? "↑ growing" : "↓ fading"),
    latest?.newThemes.includes(theme.id) && badge("new", "New"),
    latest?.grown[theme.id] && badge("new", `+${number(latest.grown[theme.id])}`),
  ];
}
