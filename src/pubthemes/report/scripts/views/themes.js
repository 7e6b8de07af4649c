// The table of all themes.
import { changed, partLink } from "#shell/address.js";
import { slot } from "#shell/slots.js";
import { store } from "#store/store.js";
import { groupLink, isLone, SOUNDNESS, themeBadges, titleLink } from "#themes/labels.js";
import { chosenRate, rateChoices, rateColumn } from "#themes/rates.js";
import { shareChart } from "#themes/shares.js";
import { bar } from "#ui/charts.js";
import { count, empty, h, heading, hue } from "#ui/dom.js";
import { counted, largest, span } from "#ui/format.js";
import { shortList } from "#ui/lists.js";
import { STABILITY } from "#views/theme.js";

const [FIRST_THEMES, IN_SIGHT] = [60, 14];
const FIRST_TERMS = 7;

function titleCell(theme) {
  const terms = theme.terms.slice(0, FIRST_TERMS).map((term) => term.text);
  return h(
    "th",
    { scope: "row" },
    titleLink(theme),
    themeBadges(theme),
    h("p.hint", `${theme.id} · ${terms.join(", ")}`),
  );
}

/** A column sorts by its `value`: words from A to Z at first, and numbers from the largest. */
function columnsOf(selection, rate) {
  const { size } = selection;
  const { trends } = store.review;
  const most = largest(store.themes.map(size));
  return [
    { key: "title", head: "Theme", value: (theme) => theme.title, cell: titleCell },
    {
      key: "group",
      head: "Group",
      style: ".wide",
      value: (theme) => theme.group.title,
      cell: ({ group }) => h("td.wide.hanging", !isLone(group) && groupLink(group)),
    },
    trends && {
      key: "trend",
      head: `Share, ${span(trends.first, trends.last)}`,
      style: ".wide",
      value: ({ trend }) => trend.later - trend.earlier,
      cell: (theme) => h("td.wide.spark", shareChart(theme, selection)),
    },
    store.themes.some((theme) => theme.stability !== null) && {
      key: "stability",
      head: "Stability",
      style: ".number.wide",
      value: (theme) => theme.stability ?? -1,
      cell: (theme) => h("td.number.wide", { title: STABILITY }, theme.stability?.toFixed(2)),
    },
    rate && rateColumn(rate, selection),
    {
      key: "size",
      head: "Papers",
      style: ".number",
      value: size,
      cell: (theme) =>
        h(
          "td.number",
          h("a", { href: partLink(theme) }, count(size(theme))),
          bar(size(theme) / most),
        ),
    },
  ].filter(Boolean);
}

function themeTable(themes, selection, params, rate) {
  const columns = columnsOf(selection, rate);
  const sorted = columns.find(({ key }) => key === params.get("sort")) ?? columns.at(-1);
  const isText = typeof sorted.value(themes[0]) === "string";
  const reversed = params.has("reversed");
  const compare = isText ? new Intl.Collator("en").compare : (a, b) => b - a;
  themes.sort((a, b) => (reversed ? -1 : 1) * compare(sorted.value(a), sorted.value(b)));
  const direction = isText === reversed ? "descending" : "ascending";
  const heads = columns.map((column) => {
    const href = changed({ sort: column.key, reversed: column === sorted && !reversed ? 1 : null });
    const about = { scope: "col", "aria-sort": column === sorted && direction };
    return h(`th${column.style ?? ""}`, about, h("a", { href }, column.head));
  });
  const row = (theme) =>
    h(
      "tr",
      hue(theme.colour),
      columns.map((column) => column.cell(theme)),
    );
  const [body, more] = shortList("themes", "tbody", themes, FIRST_THEMES, row, IN_SIGHT);
  return [h("table.themes", h("thead", h("tr", heads)), body), more];
}

/** The offline report tells only how many papers are hidden. The app names their themes. */
function hiddenCard() {
  const { hiddenThemes, summary } = store.review;
  const items = hiddenThemes.map((theme) =>
    h(
      "li",
      `${theme.id} ${theme.title} (${counted(theme.size, "paper")})`,
      slot("hidden-theme", { theme }),
    ),
  );
  return (
    summary.hidden &&
    h(
      "section.card.section",
      h("h2", "Hidden themes"),
      h(
        "p.hint",
        `${counted(summary.hidden, "paper")} in hidden themes are left out of every list. They still count in each year's total, so hiding a theme changes no other theme's trend.`,
      ),
      h("ul.titles", items),
    )
  );
}

export function themesView({ selection, params }) {
  const themes = store.themes.filter(selection.size);
  const rate = chosenRate(params, selection);
  return [
    heading("Themes", `Click a column's name to sort by it, and again to reverse. ${SOUNDNESS}`),
    h(
      "section.card",
      rateChoices(rate),
      themes.length
        ? themeTable(themes, selection, params, rate)
        : empty("No theme has papers that match."),
    ),
    hiddenCard(),
  ];
}
