// Papers per year, on the same axis for every set of papers.
import { link } from "#shell/address.js";
import { sumLines } from "#store/selection.js";
import { paperNoun, store } from "#store/store.js";
import { columns } from "#ui/charts.js";
import { card, count, h } from "#ui/dom.js";
import { counted, number, sum } from "#ui/format.js";

const FEWEST_COLUMNS = 15;
const MOST_COLUMNS = 80;
const STRAY_SHARE = 0.01;

/** The axis starts where the papers do: the few stray early ones share its first column. */
function firstYear() {
  const { years } = store.review;
  const perYear = sumLines(store.review.perYear);
  const strays = STRAY_SHARE * sum(perYear);
  const dense = years.find((_, at) => sum(perYear.slice(0, at + 1)) > strays);
  const last = years.at(-1);
  const start = Math.max(Math.min(dense, last - FEWEST_COLUMNS), last - MOST_COLUMNS);
  return years.find((year) => year >= start);
}

function yearTicks(first, length) {
  const pooled = store.review.years[0] < first;
  const step = (labels) => [1, 2, 5, 10, 20].find((years) => length <= years * labels) ?? 50;
  const [major, minor] = [step(6), step(16)];
  return h(
    "div.chart-ticks",
    Array.from({ length }, (_, at) => {
      const year = first + at;
      if (pooled && at < length / 7) return h("span", at === 0 && `≤${year}`);
      const shown = year % major === 0 || (year % minor === 0 && major % minor === 0);
      return h(year % major ? "span.minor" : "span", shown && String(year));
    }),
  );
}

function yearChart(perYear) {
  const { years, trends } = store.review;
  const first = firstYear();
  const counts = Array(years.at(-1) - first + 1).fill(0);
  for (const [at, year] of years.entries()) counts[Math.max(0, year - first)] += perYear[at];
  const items = counts.map((value, at) => {
    const year = at === 0 && years[0] < first ? `${first} or earlier` : first + at;
    const faint = trends && first + at > trends.last;
    const note = faint ? " (the year may be unfinished)" : "";
    return { value, faint, text: `${year}: ${counted(value, "paper")}${note}` };
  });
  return columns(items, number, yearTicks(first, counts.length));
}

/** `scope` finds `papers` again. `perYear` is given where it counts more than the page holds. */
export function yearCard(papers, scope, perYear) {
  const counts = [...store.facets.get("year").count(papers)];
  const undated = counts.pop();
  const charted = perYear ?? counts;
  if (charted.length < 2 || !charted.some(Boolean)) return null;
  const href = link("papers", { ...scope, year: "" });
  return card(
    "Papers per year",
    yearChart(charted),
    undated &&
      h("p.hint", "Not shown: ", h("a", { href }, count(undated, paperNoun()), " with no year")),
  );
}
