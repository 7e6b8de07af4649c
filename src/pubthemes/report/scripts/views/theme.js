// One theme, and one group.
import { paperList } from "#papers/list.js";
import { facetCards } from "#papers/profile.js";
import { yearCard } from "#papers/years.js";
import { paperLink } from "#shell/address.js";
import { slot } from "#shell/slots.js";
import { paperWith, partWith, store } from "#store/store.js";
import { groupLink, isLone, themeBadges, themeBars } from "#themes/labels.js";
import { queryCard } from "#themes/query.js";
import { bars } from "#ui/charts.js";
import { card, dot, h, heading, hue } from "#ui/dom.js";
import { number, percent, span } from "#ui/format.js";

export const STABILITY =
  "How well the theme is found again in resamples of the papers, from 0 to 1";

function themeFigures(theme, size) {
  const { trend } = theme;
  const { trends, summary } = store.review;
  const figure = (value, label, title) => h("li", { title }, h("b", value), label);
  return h(
    "ul.figures",
    figure(number(size), size < theme.size ? `of ${number(theme.size)} papers` : "papers"),
    figure(percent(theme.size / summary.analysed), "of all papers"),
    theme.stability !== null && figure(theme.stability.toFixed(2), "stability", STABILITY),
    trend?.direction &&
      figure(
        `${percent(trend.earlier)} → ${percent(trend.later)}`,
        `${span(trends.first, trends.split - 1)} to ${span(trends.split, trends.last)}`,
        "Its share of the earlier and of the later papers that have a year",
      ),
  );
}

function termsCard(theme) {
  const terms = theme.terms.map(({ text, weight }) => ({
    label: text,
    value: weight,
    text: number(Math.round(weight)),
  }));
  const title = "The log-likelihood gained by tying the term to the theme";
  return (
    terms.length &&
    h(
      "section.card",
      h("header", h("h2", "Subject terms"), h("span.hint", { title }, "Weight")),
      bars("terms", terms, 8),
    )
  );
}

function titleOrigin(theme) {
  const source = paperWith(theme.titleSource);
  return source && ["Title taken from ", h("a", { href: paperLink(source) }, source.label)];
}

/** For a reader who came by the address of a theme or group that has since been merged. */
const succession = (params) =>
  params.has("was") &&
  h("p.banner", `${params.get("was")} no longer exists. Its papers went here.`);

export function themeView({ id, params, selection }) {
  const theme = partWith("theme", id);
  if (!theme) return null;
  const size = selection.size(theme);
  const related = theme.related.map((index) => store.themes[index]).filter(selection.size);
  const path = isLone(theme.group) ? dot(theme.colour) : [groupLink(theme.group), " / "];
  return h(
    "div",
    hue(theme.colour),
    succession(params),
    h(
      "div.masthead",
      heading(
        [theme.title, themeBadges(theme)],
        titleOrigin(theme),
        [path, `Theme ${id}`],
        slot("theme", { theme }),
      ),
      themeFigures(theme, size),
    ),
    h(
      "div.columns",
      h(
        "div.stack",
        theme.query && queryCard(theme.query),
        paperList(selection, { name: `${id} ${theme.title}`, within: theme, total: size }),
      ),
      h(
        "aside.stack",
        termsCard(theme),
        yearCard(selection.listed, selection.scope, selection.perYear([theme])),
        related.length && card("Related themes", themeBars("related", related, selection, 5)),
        facetCards(selection),
      ),
    ),
  );
}

export function groupView({ id, params, selection }) {
  const group = partWith("group", id);
  if (!group) return null;
  return h(
    "div",
    hue(group.colour),
    succession(params),
    heading(group.title, null, [dot(group.colour), `Group ${id}`], slot("group", { group })),
    h(
      "div.columns",
      h(
        "div.stack",
        card("Themes", themeBars("themes", group.themes, selection, 20)),
        paperList(selection, { name: `${id} ${group.title}`, total: selection.size(group) }),
      ),
      h(
        "aside.stack",
        yearCard(selection.listed, selection.scope, selection.perYear(group.themes)),
        facetCards(selection),
      ),
    ),
  );
}
