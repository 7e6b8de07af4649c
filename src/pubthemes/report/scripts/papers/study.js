// What a paper studied and how: in a few words, or with the origin of each value.
import { freshLink } from "#shell/address.js";
import { slot } from "#shell/slots.js";
import { facetsOfKind, store } from "#store/store.js";
import { h, joined } from "#ui/dom.js";
import { capitalised, number } from "#ui/format.js";

/** The design and the size, as they stand beside a citation. */
export function studyBrief(paper) {
  const [design] = store.facets.get("f.design")?.valuesOf(paper) ?? [];
  const size = store.facets.get("f.sample_size")?.numbers[paper.row];
  return [
    design && design.id !== "other" && h("span.fact", capitalised(design.name)),
    size && h("span.fact", `n = ${number(size)}`),
  ];
}

function valueLink(facet, value, paper) {
  const exact = facet.numbers?.[paper.row];
  const text = facet.kind === "study" && exact ? number(exact) : String(exact ?? value.name);
  return h("a", { href: freshLink("papers", { [facet.param]: value.id }) }, text);
}

/** `support` holds `[origin, words]` for each value as it was read, by facet and name. */
function studyCell(facet, paper, support) {
  const { origins, corrected } = store.review;
  const values = facet.valuesOf(paper);
  if (corrected[paper.id]?.includes(facet.key)) {
    const links = values.map((value) => valueLink(facet, value, paper));
    return [links.length ? joined(links, ", ") : "Unknown", h("span.muted", " corrected by hand")];
  }
  const reasons = new Map(
    support.filter(([key]) => key === facet.key).map(([, name, ...why]) => [name, why]),
  );
  const parts = values.map((value) => {
    const [origin, words] = reasons.get(facet.numbers ? `${facet.numbers[paper.row]}` : value.name);
    return h(
      "div",
      valueLink(facet, value, paper),
      h("span.muted", ` from the ${origins[origin]}`, words && [": ", h("q", words)]),
    );
  });
  return parts.length ? parts : h("span.muted", "Unknown");
}

/** A line for each facet of the study, then for each of the user's columns that has a value. */
export function studyTable(paper, { support }) {
  const line = (facet, cell, controls) =>
    h("tr", h("th", { scope: "row" }, facet.title), h("td", cell), h("td", controls));
  const unknown = [];
  const study = facetsOfKind("study").map((facet) => {
    const controls = slot("facet-value", { paper, facet });
    const known = facet.of(paper).length || store.review.corrected[paper.id]?.includes(facet.key);
    if (known || controls) return line(facet, studyCell(facet, paper, support), controls);
    unknown.push(facet.title.toLowerCase());
    return null;
  });
  const own = facetsOfKind("column").map((facet) => {
    const links = facet.valuesOf(paper).map((value) => valueLink(facet, value, paper));
    return links.length && line(facet, joined(links, ", "));
  });
  const rest =
    unknown.length && line({ title: "Unknown" }, h("span.muted", capitalised(unknown.join(", "))));
  return h("table.study", study, own, rest);
}
