// Which themes are growing or fading, as a share of each year's papers.
import { columns, span, trendOf, yearCard } from "./charts.js";
import { data, themes, trends } from "./data.js";
import { counted, empty, h, heading, hue, number, percent, shortList } from "./dom.js";
import { themeLink } from "./paper.js";

function perPeriod(perYear) {
  return trends.periods.map(([first, last]) =>
    data.years.reduce(
      (sum, year, at) => (year >= first && year <= last ? sum + perYear[at] : sum),
      0,
    ),
  );
}

export function shareChart(theme, selection, top, axis) {
  const totals = (selection.perPeriod ??= perPeriod(selection.perYear()));
  const items = perPeriod(selection.perYear([theme])).map((count, period) => {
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
    data.years.at(-1) > trends.last &&
      `Years after ${trends.last} may be unfinished, and are left out. `,
    selection.filtered &&
      "The charts show the papers that match; the trends are those of all the papers.",
  ];
  return [
    heading("Trends", about),
    selection.rows.length
      ? [
          yearCard(selection.perYear()),
          section("Growing", "growing", 12),
          section("Fading", "fading", 12),
          section("No clear trend", "", 4),
        ]
      : h("section.card", empty("No papers match.")),
  ];
}
