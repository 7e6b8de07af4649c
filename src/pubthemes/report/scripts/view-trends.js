// Which themes are growing or fading, as a share of each year's papers.
import { columns, span, trendOf, yearChart } from "./charts.js";
import { papers, themes, trends } from "./data.js";
import { card, counted, empty, h, heading, hue, number, percent, shortList } from "./dom.js";
import { themeLink } from "./paper.js";

const periodOf = new Map();
trends?.periods.forEach(([first, last], period) => {
  for (let year = first; year <= last; year++) periodOf.set(year, period);
});

function perPeriod(rows) {
  const counts = trends.periods.map(() => 0);
  for (const row of rows)
    if (periodOf.has(papers.year[row])) counts[periodOf.get(papers.year[row])]++;
  return counts;
}

export function shareChart(theme, selection, top, axis) {
  const totals = (selection.perPeriod ??= perPeriod(selection.rows));
  const items = perPeriod(selection.ofTheme[theme.index]).map((count, period) => {
    const value = count / (totals[period] || 1);
    const share = `${percent(value)} (${number(count)} of ${number(totals[period])})`;
    return { value, text: `${span(...trends.periods[period])}: ${share}` };
  });
  return columns(items, top, axis);
}

function trendTile(theme, selection) {
  const { earlier, later } = trendOf(theme);
  const ends = [trends.periods[0], trends.periods.at(-1)].map((years) => h("span", span(...years)));
  return h(
    "section.card.trend",
    hue(theme.colour),
    h("h3", themeLink(theme)),
    h(
      "p.hint",
      h("b", `${percent(earlier)} → ${percent(later)}`),
      ` · ${counted(selection.themeSize(theme), "paper")}`,
    ),
    shareChart(theme, selection, percent, h("div.chart-axis", ends)),
  );
}

export function trendsView({ selection }) {
  if (!trends) return null;
  const change = (theme) => Math.abs(trendOf(theme).later - trendOf(theme).earlier);
  const section = (title, direction, shown) => {
    const found = themes
      .filter((theme) => selection.themeSize(theme) && trendOf(theme).direction === direction)
      .sort((a, b) => change(b) - change(a));
    return h(
      "section.section",
      { "data-direction": direction },
      h("h2", title, h("span.muted", ` ${number(found.length)}`)),
      found.length
        ? shortList("div.tiles", found, shown, (theme) => trendTile(theme, selection))
        : h("p.muted", "None."),
    );
  };
  const [earlier, later] = [span(trends.first, trends.split - 1), span(trends.split, trends.last)];
  const about = [
    `Each theme's share of the papers of ${earlier}, then of ${later}. A change counts as a trend only if it is too steady to be chance. `,
    papers.year.some((year) => year > trends.last) &&
      `Years after ${trends.last} may be unfinished, and are left out. `,
    selection.filtered &&
      "The charts show the papers that match; the trends are those of all the papers.",
  ];
  return [
    heading("Trends", about),
    selection.rows.length
      ? [
          card("Papers per year", yearChart(selection.rows)),
          section("Growing", "growing", 12),
          section("Fading", "fading", 12),
          section("No clear trend", "", 4),
        ]
      : h("section.card", empty("No papers match.")),
  ];
}
