// One facet as a column of the table of themes: a value's rate, or the median of a number.
import { changed, link } from "#shell/address.js";
import { facetsOfKind } from "#store/store.js";
import { bar } from "#ui/charts.js";
import { choice, count, h } from "#ui/dom.js";
import { number, percent } from "#ui/format.js";

const MOST_VALUES = 200;
const offered = () => facetsOfKind("decision", "column", "study", "concept", "record");

/** What the address asks for, or else the reader's decisions or first column. */
export function chosenRate(params, selection) {
  const facet = params.has("rate")
    ? offered().find(({ key }) => key === params.get("rate"))
    : facetsOfKind("decision", "column")[0];
  if (!facet) return null;
  const values = facet.tally(selection.papers, { most: MOST_VALUES }).map(({ value }) => value);
  const asked = params.get("value") ?? (facet.numbers ? "" : facet.yes || values[0]?.id);
  return { facet, values, value: asked ? facet.valueWith(asked) : null };
}

export function rateChoices(rate) {
  const go = (changes) => {
    location.hash = changed(changes);
  };
  const facets = [["", "No facet"], ...offered().map(({ key, title }) => [key, title])];
  const values = rate && [
    ...(rate.facet.numbers ? [["", "Median"]] : []),
    ...rate.values.map(({ id, name }) => [id, name]),
  ];
  return (
    facets.length > 1 &&
    h(
      "div.actions.choices",
      h(
        "label",
        "Compare the themes by ",
        choice({}, facets, rate?.facet.key ?? "", (key) => go({ rate: key, value: null })),
      ),
      values?.length &&
        choice({ "aria-label": "Value" }, values, rate.value?.id ?? "", (id) => go({ value: id })),
    )
  );
}

function medianColumn(facet, selection) {
  const median = (theme) => {
    const all = selection.papersOf(theme).map((paper) => facet.numbers[paper.row]);
    const known = Float64Array.from(all.filter((one) => one !== null)).sort();
    return [(known[(known.length - 1) >> 1] + known[known.length >> 1]) / 2, known.length];
  };
  return {
    head: `${facet.title}, median`,
    value: (theme) => (median(theme)[1] ? median(theme)[0] : -Number.MAX_VALUE),
    cell(theme) {
      const [middle, known] = median(theme);
      return h("td.number", known && [number(middle), h("p.hint", `of ${number(known)}`)]);
    },
  };
}

/** A paper that mentions no disease, say, still counts. One with an unknown design does not. */
function shareColumn(facet, value, selection) {
  const rate = (theme) => {
    const papers = selection.papersOf(theme);
    const counts = facet.count(papers);
    const mentioned = facet.kind === "concept" || facet.key === "genes";
    return [counts[value.index], papers.length - (mentioned ? 0 : counts.at(-1))];
  };
  return {
    head: `${facet.title}: ${value.name}`,
    value: (theme) => (rate(theme)[1] ? rate(theme)[0] / rate(theme)[1] : -1),
    cell(theme) {
      const [papers, known] = rate(theme);
      const href = link("papers", { theme: theme.id, [facet.param]: value.id });
      const text = [count(papers), ` of ${number(known)}`];
      return h(
        "td.number.rate",
        known && [
          papers ? h("a", { href }, text) : text,
          h("span.muted", ` (${percent(papers / known)})`),
          papers && bar(papers / known),
        ],
      );
    },
  };
}

export function rateColumn({ facet, value }, selection) {
  if (!value && !facet.numbers) return null;
  const column = value ? shareColumn(facet, value, selection) : medianColumn(facet, selection);
  return { key: "rate", style: ".number.wraps", ...column };
}
