// What some papers have in common: their diseases, treatments, headings and journals.
import { bars } from "./charts.js";
import { facets, leading } from "./data.js";
import { card } from "./dom.js";
import { link } from "./route.js";

export const FACET_TITLES = {
  disease: "Diseases",
  treatment: "Treatments",
  mesh: "MeSH headings",
  journal: "Journals",
};

/** NLM's check tags, which nearly every paper has and which say nothing of its subject. */
const CHECK_TAGS =
  /^(humans?|animals?|(fe)?male|(young )?adult|middle aged?|aged(, 80 and over)?|adolescen(t|ce))$/i;

/** `scope` holds the parameters by which the list of papers finds `rows` again. */
export function facetCards(rows, scope) {
  return Object.entries(FACET_TITLES).map(([facet, title]) => {
    const items = leading(facets[facet], rows)
      .filter(({ name }) => facet !== "mesh" || !CHECK_TAGS.test(name))
      .slice(0, 20)
      .map(({ name, count }) => ({
        label: name,
        value: count,
        href: link("papers", { ...scope, [facet]: name }),
      }));
    return items.length && card(title, bars(items, 6));
  });
}
