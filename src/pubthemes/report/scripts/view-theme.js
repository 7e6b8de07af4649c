// One theme, and one group.
import { bars, span, themeBadges, trendOf, yearCard } from "./charts.js";
import { data, groups, papers, themes, trends, withId } from "./data.js";
import { card, copies, dot, h, heading, hue, number, outside, percent } from "./dom.js";
import { paperTitle } from "./paper.js";
import { paperList } from "./paper-list.js";
import { facetCards } from "./profile.js";
import { NO_FILTERS, link } from "./route.js";
import { themeBars } from "./view-overview.js";

export const STABILITY =
  "How well the theme is found again in resamples of the papers, from 0 to 1";
export const groupLink = (group) => [
  dot(group.colour),
  h("a", { href: link(`group/${group.id}`) }, group.title),
];

function queryCard({ text, precision, recall }) {
  const code = h(
    "code",
    text.split(/("[^"]{1,30}"\[\w+\]\)*)/).map((part, at) => (at % 2 ? h("span", part) : part)),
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
        yearCard(selection.perYear([theme])),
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
      h(
        "aside.stack",
        yearCard(selection.perYear(group.themes)),
        facetCards(rows, { group: group.id }),
      ),
    ),
  );
}
