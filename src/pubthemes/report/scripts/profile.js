// What some papers have in common: their years, diseases, treatments, headings and journals.
import { bars, hasYears, yearChart } from "./charts.js";
import { facets, leading } from "./data.js";
import { card } from "./dom.js";
import { link } from "./route.js";

export const FACET_TITLES = {
  disease: "Diseases",
  treatment: "Treatments",
  mesh: "MeSH headings",
  journal: "Journals",
};

export const yearCard = (rows) => hasYears(rows) && card("Papers per year", yearChart(rows));

/** `scope` holds the parameters by which the list of papers finds `rows` again. */
export function facetCards(rows, scope) {
  return Object.entries(FACET_TITLES).map(([facet, title]) => {
    const items = leading(facets[facet], rows)
      .slice(0, 20)
      .map(({ name, count }) => ({
        label: name,
        value: count,
        href: link("papers", { ...scope, [facet]: name }),
      }));
    return items.length && card(title, bars(items, 6));
  });
}
