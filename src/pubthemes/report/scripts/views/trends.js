// Which themes are growing or fading, as a share of each year's papers.
import { yearCard } from "#papers/years.js";
import { link, partLink } from "#shell/address.js";
import { store } from "#store/store.js";
import { themeLink } from "#themes/labels.js";
import { shareChart } from "#themes/shares.js";
import { bars } from "#ui/charts.js";
import { card, count, empty, h, heading, hue } from "#ui/dom.js";
import { number, percent, span, sum } from "#ui/format.js";
import { shortList } from "#ui/lists.js";

function trendTile(theme, selection) {
  const { earlier, later } = theme.trend;
  const { periods } = store.review.trends;
  const ends = [periods[0], periods.at(-1)].map((years) => h("span", span(...years)));
  const [size, dated] = [selection.size(theme), sum(selection.perYear([theme]))];
  return h(
    "section.card.trend",
    hue(theme.colour),
    h("h3", themeLink(theme)),
    h(
      "p.hint",
      h("b", `${percent(earlier)} → ${percent(later)}`),
      " · ",
      h("a", { href: partLink(theme) }, count(size, "paper")),
      dated < size && `, ${number(dated)} with a year`,
    ),
    shareChart(theme, selection, percent, h("div.chart-axis", ends)),
  );
}

function themeSection(title, direction, shown, selection) {
  const change = ({ trend }) => Math.abs(trend.later - trend.earlier);
  const found = store.themes
    .filter((theme) => selection.size(theme) && theme.trend.direction === direction)
    .sort((a, b) => change(b) - change(a));
  return h(
    "section.section",
    { "data-direction": direction },
    h("h2", title, h("span.muted", ` ${number(found.length)}`)),
    found.length
      ? shortList(title, "div.tiles", found, shown, (theme) => trendTile(theme, selection))
      : h("p.muted", "None."),
  );
}

function explanation(selection) {
  const { trends, trendNote, years, summary } = store.review;
  if (!trends) return trendNote;
  const [earlier, later] = [span(trends.first, trends.split - 1), span(trends.split, trends.last)];
  return [
    `Each theme's share of the papers of ${earlier}, then of ${later}. A change counts as a trend only if it is too steady to be chance. `,
    years.at(-1) > trends.last &&
      `Years after ${trends.last} may be unfinished, and are left out. `,
    trendNote && `${trendNote} `,
    summary.hidden &&
      "Shares and these counts include the papers of hidden themes; the first chart does not. ",
    selection.filtered &&
      "The charts show the papers that match; the trends are those of all the papers.",
  ];
}

function noveltyCard(title, kind, selection) {
  const items = store.facets
    .get("new")
    .tally(selection.papers)
    .filter(({ value }) => value.kind === kind)
    .map(({ value, count: papers }) => ({
      label: value.name,
      extra: h("span.aside", ` since ${value.since}`),
      value: papers,
      href: link("papers", { new: value.id }),
    }));
  return items.length && card(title, bars(title, items, 8));
}

export function trendsView({ selection }) {
  const novelties = [
    noveltyCard("Terms that are new in the last few years", "term", selection),
    noveltyCard("Genes and proteins that are new in the last few years", "gene", selection),
  ];
  return [
    heading("Trends", explanation(selection)),
    selection.papers.length
      ? [
          yearCard(selection.papers, {}, selection.perYear()),
          store.review.trends && [
            themeSection("Growing", "growing", 12, selection),
            themeSection("Fading", "fading", 12, selection),
          ],
          novelties.some(Boolean) && h("div.tiles.broad.section", novelties),
          store.review.trends && themeSection("No clear trend", "", 4, selection),
        ]
      : h("section.card", empty("No papers match.")),
  ];
}
