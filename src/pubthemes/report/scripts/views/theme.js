// One theme, and one group.
import { paperList } from "#papers/list.js";
import { distinctionCards, facetCards } from "#papers/profile.js";
import { yearCard } from "#papers/years.js";
import { paperLink, partLink } from "#shell/address.js";
import { slot } from "#shell/slots.js";
import { paperWith, partWith, store } from "#store/store.js";
import {
  groupLink,
  isLone,
  modelBadge,
  themeBadges,
  themeBars,
  themeLink,
} from "#themes/labels.js";
import { queryCard } from "#themes/query.js";
import { findingsCard, readFirstCard } from "#themes/summary.js";
import { bars } from "#ui/charts.js";
import { button, card, dot, h, heading, hue } from "#ui/dom.js";
import { capitalised, number, percent, span } from "#ui/format.js";

export const STABILITY =
  "How well the theme is found again in resamples of the papers, from 0 to 1";

function themeFigures(theme, size) {
  const { trend } = theme;
  const { trends, summary } = store.review;
  const whole = size < theme.size ? `of ${number(theme.size)} ` : "";
  const toList = () => document.querySelector("#view .list").scrollIntoView();
  const figure = (value, label, title) => h("li", { title }, h("b", value), label);
  return h(
    "ul.figures",
    figure(number(size), button("button.plain", `${whole}papers`, toList), "Go to the list"),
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

function subthemesCard(theme, selection) {
  const items = theme.subthemes.filter(selection.size).map((part) => ({
    label: [part.title, modelBadge(part)],
    value: selection.size(part),
    href: partLink(part),
  }));
  return items.length && card("Sub-themes", bars("subthemes", items, 10));
}

const soundnessLine = ({ soundness, soundnessReason }) =>
  soundness && h("span.line", h("b", `${capitalised(soundness)} theme. `), soundnessReason);

function titleOrigin({ titleOrigin: origin, titleSource, seedTerms }) {
  const source = paperWith(titleSource);
  if (seedTerms.length) return `Gathered round terms that were given: ${seedTerms.join(", ")}.`;
  if (origin === "model") return "A language model wrote this title. Check it against the papers.";
  if (origin === "typed") return "This title was typed, not made from the papers.";
  return source && ["Title worded as in ", h("a", { href: paperLink(source) }, source.label)];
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
        [soundnessLine(theme), titleOrigin(theme)],
        [path, `Theme ${id}`],
        slot("theme", { theme }),
      ),
      themeFigures(theme, size),
    ),
    h(
      "div.columns",
      h(
        "div.stack",
        // These tell of the whole theme, and would stand between a search and its papers.
        !selection.filtered && [findingsCard(theme), readFirstCard(theme)],
        subthemesCard(theme, selection),
        !selection.filtered && theme.query && queryCard(theme.query),
        paperList(selection, { name: `${id} ${theme.title}`, within: theme, total: size }),
      ),
      h(
        "aside.stack",
        termsCard(theme),
        yearCard(selection.listed, selection.scope, selection.perYear([theme])),
        related.length && card("Related themes", themeBars("related", related, selection, 5)),
        distinctionCards(theme, selection),
      ),
    ),
  );
}

export function subthemeView({ id, selection }) {
  const subtheme = partWith("subtheme", id);
  if (!subtheme) return null;
  const { theme, title } = subtheme;
  const total = selection.size(subtheme);
  return h(
    "div",
    hue(theme.colour),
    heading(title, null, [dot(theme.colour), themeLink(theme), ` / Sub-theme ${id}`]),
    h(
      "div.columns",
      paperList(selection, { name: `${id} ${title}`, within: theme, total }),
      h(
        "aside.stack",
        subthemesCard(theme, selection),
        termsCard(subtheme),
        yearCard(selection.listed, selection.scope),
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
    heading(
      [group.title, modelBadge(group)],
      null,
      [dot(group.colour), `Group ${id}`],
      slot("group", { group }),
    ),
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
