// The table of all themes.
import { span, themeBadges, trendOf } from "./charts.js";
import { themes, trends } from "./data.js";
import { empty, h, heading, hue, largest, number, shortList } from "./dom.js";
import { themeLink } from "./paper.js";
import { changed } from "./route.js";
import { STABILITY, groupLink } from "./view-theme.js";
import { shareChart } from "./view-trends.js";

const FIRST_THEMES = 60;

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
  const header = h(
    "tr",
    head("th", "title", "Theme"),
    head("th.wide", "group", "Group"),
    trends && head("th.wide", "trend", `Share, ${span(trends.first, trends.last)}`),
    stable && head("th.number", "stability", "Stability"),
    head("th.number", "size", "Papers"),
  );
  const [body, more] = shortList("tbody", listed, FIRST_THEMES, (theme) => {
    const terms = theme.terms.slice(0, 7).map((term) => term.text);
    const bar = h("span.bar", h("i", { style: `width:${(100 * size(theme)) / most}%` }));
    return h(
      "tr",
      hue(theme.colour),
      h(
        "th",
        { scope: "row" },
        themeLink(theme),
        themeBadges(theme),
        h("p.hint", `${theme.id} · ${terms.join(", ")}`),
      ),
      h("td.wide.hanging", groupLink(theme.group)),
      trends && h("td.wide.spark", shareChart(theme, selection)),
      stable && h("td.number", { title: STABILITY }, theme.stability?.toFixed(2)),
      h("td.number", number(size(theme)), bar),
    );
  });
  const table = [h("table.themes", h("thead", header), body), more];
  return [
    heading(
      "Themes",
      "Every theme, with its leading subject terms. Click a column's name to sort by it.",
    ),
    h("section.card", listed.length ? table : empty("No theme has papers that match.")),
  ];
}
