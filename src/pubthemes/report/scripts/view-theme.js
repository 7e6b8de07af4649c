// One theme, one group, and the table of all themes.
import { bars, span, themeBadges, trendOf } from "./charts.js";
import { data, groups, papers, themes, trends, withId } from "./data.js";
import {
  card,
  copies,
  dot,
  empty,
  h,
  heading,
  hue,
  largest,
  number,
  outside,
  percent,
} from "./dom.js";
import { paperList, paperTitle, themeLink } from "./paper.js";
import { facetCards, yearCard } from "./profile.js";
import { NO_FILTERS, changed, link } from "./route.js";
import { themeBars } from "./view-overview.js";
import { shareChart } from "./view-trends.js";

const STABILITY = "How well independent runs find the theme again, from 0 to 1";
const groupLink = (group) => [
  dot(group.colour),
  h("a", { href: link(`group/${group.id}`) }, group.title),
];

function queryCard({ text, precision, recall }) {
  const code = h(
    "code",
    text.split(/("[^"]{1,30}"\[tiab\]\)*)/).map((part, at) => (at % 2 ? h("span", part) : part)),
  );
  const url = `https://pubmed.ncbi.nlm.nih.gov/?${new URLSearchParams({ term: text })}`;
  return h(
    "section.card.query",
    h(
      "header",
      h("h2", "PubMed query"),
      h(
        "div.actions",
        copies(h("button", { type: "button" }, "Copy"), code),
        outside("a.button", url, "Open in PubMed"),
      ),
    ),
    code,
    h(
      "p.hint",
      h("b", `Precision ${percent(precision)}, recall ${percent(recall)}`),
      " on the loaded papers. In all of PubMed they will differ.",
    ),
  );
}

function themeFigures(theme, size) {
  const trend = trendOf(theme);
  const figure = (value, label, title) => h("li", { title }, h("b", value), label);
  return h(
    "ul.figures",
    figure(number(size), size < theme.size ? `of ${number(theme.size)} papers` : "papers"),
    figure(percent(theme.size / data.analysed), "of all papers"),
    theme.stability !== null && figure(theme.stability.toFixed(2), "stability", STABILITY),
    trend?.direction &&
      figure(
        `${percent(trend.earlier)} → ${percent(trend.later)}`,
        `${span(trends.first, trends.split - 1)} to ${span(trends.split, trends.last)}`,
        "Its share of the earlier and of the later papers",
      ),
  );
}

export function themeView({ id, selection }) {
  const theme = withId(themes, id);
  if (!theme) return null;
  const rows = selection.ofTheme[theme.index];
  const size = selection.themeSize(theme);
  const source = theme.source !== null && [
    "Title taken from ",
    h(
      "a",
      { href: link("papers", { ...NO_FILTERS, paper: papers.id[theme.source] }) },
      paperTitle(theme.source),
    ),
  ];
  const terms = theme.terms.map(({ text, weight }) => ({
    label: text,
    value: weight,
    text: number(Math.round(weight)),
  }));
  return h(
    "div",
    hue(theme.colour),
    h(
      "div.masthead",
      heading([theme.title, themeBadges(theme)], source, [
        groupLink(theme.group),
        ` / Theme ${theme.id}`,
      ]),
      themeFigures(theme, size),
    ),
    h(
      "div.columns",
      h(
        "div.stack",
        theme.query && queryCard(theme.query),
        paperList(rows, selection.parts, {
          name: `${theme.id} ${theme.title}`,
          within: theme,
          total: size,
        }),
      ),
      h(
        "aside.stack",
        terms.length &&
          h(
            "section.card",
            h(
              "header",
              h("h2", "Subject terms"),
              h(
                "span.hint",
                { title: "The log-likelihood gained by tying the term to the theme" },
                "Weight",
              ),
            ),
            bars(terms, 8),
          ),
        yearCard(rows),
        theme.related.length &&
          card(
            "Related themes",
            themeBars(
              theme.related.map((index) => themes[index]),
              selection,
              5,
            ),
          ),
        facetCards(rows, { theme: theme.id }),
      ),
    ),
  );
}

export function groupView({ id, selection }) {
  const group = withId(groups, id);
  if (!group) return null;
  const rows = selection.rows.filter((row) => themes[papers.theme[row]]?.group === group);
  return h(
    "div",
    hue(group.colour),
    heading(group.title, null, [dot(group.colour), `Group ${group.id}`]),
    h(
      "div.columns",
      h(
        "div.stack",
        card("Themes", themeBars(group.themes, selection, 20)),
        paperList(rows, selection.parts, {
          name: `${group.id} ${group.title}`,
          total: selection.groupSize(group),
        }),
      ),
      h("aside.stack", yearCard(rows), facetCards(rows, { group: group.id })),
    ),
  );
}

export function themesView({ selection, params }) {
  const size = selection.themeSize;
  const change = (theme) => trendOf(theme).later - trendOf(theme).earlier;
  const orders = new Map([
    ["title", (a, b) => a.title.localeCompare(b.title, "en")],
    ["group", (a, b) => a.index - b.index],
    ["stability", (a, b) => b.stability - a.stability],
    ["trend", (a, b) => (trends ? change(b) - change(a) : 0)],
    ["size", (a, b) => size(b) - size(a)],
  ]);
  const order = orders.has(params.get("sort")) ? params.get("sort") : "size";
  const listed = themes.filter(size).sort(orders.get(order));
  const most = largest(listed.map(size));
  const stable = themes.some((theme) => theme.stability !== null);
  const head = (selector, key, text) => {
    const direction = key === "title" || key === "group" ? "ascending" : "descending";
    return h(
      selector,
      { scope: "col", "aria-sort": key === order && direction },
      h("a", { href: changed({ sort: key }) }, text),
    );
  };
  const table = h(
    "table.themes",
    h(
      "thead",
      h(
        "tr",
        head("th", "title", "Theme"),
        head("th.wide", "group", "Group"),
        trends && head("th.wide", "trend", `Share, ${span(trends.first, trends.last)}`),
        stable && head("th.number", "stability", "Stability"),
        head("th.number", "size", "Papers"),
      ),
    ),
    h(
      "tbody",
      listed.map((theme) =>
        h(
          "tr",
          hue(theme.colour),
          h(
            "th",
            { scope: "row" },
            themeLink(theme),
            themeBadges(theme),
            h(
              "p.hint",
              `${theme.id} · ${theme.terms
                .slice(0, 7)
                .map((term) => term.text)
                .join(", ")}`,
            ),
          ),
          h("td.wide.hanging", groupLink(theme.group)),
          trends && h("td.wide.spark", shareChart(theme, selection)),
          stable && h("td.number", { title: STABILITY }, theme.stability?.toFixed(2)),
          h(
            "td.number",
            number(size(theme)),
            h("span.bar", h("i", { style: `width:${(100 * size(theme)) / most}%` })),
          ),
        ),
      ),
    ),
  );
  return [
    heading(
      "Themes",
      "Every theme, with its leading subject terms. Click a column's name to sort by it.",
    ),
    h("section.card", listed.length ? table : empty("No theme has papers that match.")),
  ];
}
