// The evidence map: the papers counted by any two facets, and within each cell by design.
import { downloadButton } from "#downloads/buttons.js";
import { crossCount, designs, segments, strength } from "#evidence/cells.js";
import { evidenceCsv, evidenceSvg } from "#evidence/files.js";
import { changed, link } from "#shell/address.js";
import { recall, remember } from "#shell/memory.js";
import { filterWords } from "#shell/status.js";
import { paperNoun, store } from "#store/store.js";
import { valueLabel } from "#themes/labels.js";
import { choice, count, dot, empty, h, heading } from "#ui/dom.js";
import { counted, largest, number } from "#ui/format.js";
import { fillInSteps } from "#ui/lists.js";

/** The names of the two axes in the address, and how many of their values one page holds. */
const AXES = [
  { param: "rows", label: "Rows", page: 60 },
  { param: "columns", label: "Columns", page: 24 },
];
/** In pixels, at the least. */
const ROW_HEIGHT = 31;
const ABOVE_ROWS = 250;
const PREFERRED = ["theme", "f.disease", "f.design", "year"];

const go = (changes) => {
  location.hash = changed(changes);
};

export const evidenceFacets = () =>
  [...store.facets.values()].filter(({ kind, values }) => kind !== "flag" && values.length);

function chosenAxes(params) {
  const offered = evidenceFacets();
  const named = (param) => offered.find((facet) => facet.param === param);
  const usual = [...PREFERRED.map(named).filter(Boolean), ...offered];
  const [rows, columns] = AXES.map(({ param }) => named(params.get(param)));
  const down = rows ?? usual.find((facet) => facet !== columns);
  return [down, columns && columns !== down ? columns : usual.find((facet) => facet !== down)];
}

/** Choosing the other axis's facet swaps the two. */
function axisChoice(axes, at) {
  const options = evidenceFacets().map(({ param, title }) => [param, title]);
  const choose = (param) => {
    const other = axes[1 - at].param === param ? axes[at] : axes[1 - at];
    const both = { [AXES[at].param]: param, [AXES[1 - at].param]: other.param };
    go({ ...both, "rows-from": null, "columns-from": null });
  };
  return h("label", `${AXES[at].label} `, choice({}, options, axes[at].param, choose));
}

function firstShown({ param, page }, values, params) {
  const asked = Math.floor((Number(params.get(`${param}-from`)) - 1) / page) * page;
  return asked > 0 && asked < values.length ? asked : 0;
}

function pager({ param, label, page }, values, first) {
  const range = (start) =>
    `${label} ${number(start + 1)}–${number(Math.min(start + page, values.length))} of ${number(values.length)}`;
  const step = (start, text, name) =>
    start >= 0 && start < values.length
      ? h("a.button", { href: changed({ [`${param}-from`]: start + 1 }), "aria-label": name }, text)
      : h("span.button.off", { "aria-hidden": "true" }, text);
  return (
    values.length > page &&
    h(
      "span.actions.pager",
      step(first - page, "‹", `Previous ${param}`),
      range(first),
      step(first + page, "›", `Next ${param}`),
    )
  );
}

function cellLink({ most, kinds }, row, column, cell, href) {
  const parts = segments(cell, kinds);
  const stops = parts.map(({ design, from, to }) => `${design.colour} ${from * 100}% ${to * 100}%`);
  const bar = stops.length ? `background-image:linear-gradient(90deg,${stops})` : "";
  const told = `${row.name}, ${column.name}: ${counted(cell.count, "paper")}`;
  const about = {
    href,
    title: [told, ...parts.map(({ design, papers }) => `${papers} ${design.name}`)].join("\n"),
    "aria-label": told,
    style: `background-color:rgb(113 134 168/${strength(cell.count, most)});${bar}`,
  };
  return h("a", about, count(cell.count));
}

/** A row whose papers all lie in the columns of other pages would look like a gap. */
function elsewhere({ papers, axes: [down, across], shown }, row) {
  const tally = across.tally(down.filter(papers, row.id), { unknown: true });
  const known = tally.filter(({ value }) => value.id).sort((a, b) => b.count - a.count);
  const { value, count: most } = known[0] ?? tally[0];
  const href = link("papers", { [down.param]: row.id, [across.param]: value.id });
  return h(
    "td.elsewhere",
    { colspan: shown[1].length },
    "None in these columns. Commonest: ",
    h("a", { href }, `${value.name} (`, count(most, "paper"), ")"),
  );
}

function table(map) {
  const [rows, columns] = map.shown;
  const head = (facet, { value, count: papers }, scope) =>
    h(
      "th",
      { scope },
      h(
        "a",
        { href: link("papers", { [facet.param]: value.id }), title: value.name },
        h("span", valueLabel(value)),
        count(papers),
      ),
    );
  // Making each of a thousand addresses afresh would take a tenth of the time.
  const queries = columns.map(
    ({ value }) => new URLSearchParams({ [map.axes[1].param]: value.id }),
  );
  const line = (row) => {
    const address = link("papers", { [map.axes[0].param]: row.value.id });
    if (row.count && !columns.some(({ value }) => map.cell(row.value, value)))
      return h("tr", head(map.axes[0], row, "row"), elsewhere(map, row.value));
    const cells = columns.map(({ value }, at) => {
      const cell = map.cell(row.value, value);
      return h("td", cell && cellLink(map, row.value, value, cell, `${address}&${queries[at]}`));
    });
    return h("tr", head(map.axes[0], row, "row"), cells);
  };
  const scrolled = recall("evidence");
  const inSight =
    scrolled || scrollY
      ? rows.length
      : Math.ceil(Math.max(innerHeight - ABOVE_ROWS, 0) / ROW_HEIGHT);
  const body = h("tbody");
  fillInSteps(body, rows.length, inSight, (at) => line(rows[at]));
  const heads = columns.map((column) => head(map.axes[1], column, "col"));
  const scroller = h(
    "div.scroller",
    { tabindex: 0, role: "region", "aria-label": "Evidence map" },
    h("table.cross", h("thead", h("tr", h("td"), heads)), body),
  );
  if (scrolled) queueMicrotask(() => scroller.scrollTo(...scrolled));
  scroller.onscroll = () => remember("evidence", [scroller.scrollLeft, scroller.scrollTop]);
  return scroller;
}

/** A theme or group with no papers that match is a gap in the evidence, and keeps its place. */
function axisValues(facet, papers) {
  const tally = facet.tally(papers, { unknown: true });
  if (!["theme", "group"].includes(facet.key)) return tally;
  const counts = facet.count(papers);
  const parts = facet.values.map((value) => ({ value, count: counts[value.index] }));
  return [...parts, ...tally.filter(({ value }) => value === facet.unknown)];
}

function evidenceMap(selection, params) {
  const { papers } = selection;
  const axes = chosenAxes(params);
  const all = axes.map((facet) => axisValues(facet, papers));
  const firsts = AXES.map((axis, at) => firstShown(axis, all[at], params));
  const shown = AXES.map(({ page }, at) => all[at].slice(firsts[at], firsts[at] + page));
  const { cell, lines } = crossCount(papers, axes, ...shown);
  const cells = [...lines.values()].flatMap((line) => [...line.values()]);
  const kinds = designs();
  const legend = kinds.filter((_, at) => cells.some(({ byDesign }) => byDesign[at]));
  const parts = AXES.map(
    ({ label }, at) =>
      shown[at].length < all[at].length &&
      `${label} ${firsts[at] + 1} to ${firsts[at] + shown[at].length} of ${number(all[at].length)}.`,
  );
  const filters = filterWords(params);
  const caption = [
    `${axes[0].title} by ${axes[1].title.toLowerCase()}, for ${counted(papers.length, paperNoun())}. A paper with several values counts under each.`,
    filters.length && `Only papers that match: ${filters.join("; ")}.`,
    parts.filter(Boolean).join(" "),
  ].filter(Boolean);
  const most = largest(cells.map((one) => one.count));
  return { papers, axes, all, firsts, shown, cell, most, kinds, legend, caption };
}

export function evidenceView({ selection, params }) {
  if (evidenceFacets().length < 2) return null;
  const map = evidenceMap(selection, params);
  const name = `evidence map ${map.axes[0].title} by ${map.axes[1].title}`.toLowerCase();
  const keys = map.legend.map((design) => h("li", dot(design.colour), design.name));
  return [
    heading(
      "Evidence map",
      `Each cell counts ${paperNoun()}s and opens them${keys.length ? ", and its bar splits them by design" : ""}. An empty cell is a gap in these papers. A paper with several values counts under each.`,
    ),
    h(
      "section.card",
      h(
        "header",
        h("div.actions.choices", axisChoice(map.axes, 0), axisChoice(map.axes, 1)),
        h(
          "div.actions",
          AXES.map((axis, at) => pager(axis, map.all[at], map.firsts[at])),
          map.papers.length && [
            downloadButton(name, "csv", () => evidenceCsv(map)),
            downloadButton(name, "svg", () => evidenceSvg(map)),
          ],
        ),
      ),
      map.papers.length ? [h("ul.key", keys), table(map)] : empty("No papers match."),
    ),
  ];
}
