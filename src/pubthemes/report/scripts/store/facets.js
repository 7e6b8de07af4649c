// Every way to divide the papers, alike for filters, colours, rates and the evidence map.

const NONE = [];

export class Facet {
  /**
   * `values` have an `id`, a `name` and their `index`, and `of(paper)` gives the indices of a
   * paper's values. `param` names the facet in the address. `kind` is "place" for themes and their
   * like, "flag" for named sets, and else says where the values come from. A paper with no value
   * has the value `unknown`.
   */
  constructor({ unknown = "Unknown", ...about }) {
    Object.assign(this, about);
    this.unknown = { id: "", name: unknown, index: this.values.length };
  }

  valueWith(id) {
    return id ? this.values.find((value) => value.id === id) : this.unknown;
  }

  valuesOf(paper) {
    return this.of(paper).map((index) => this.values[index]);
  }

  filter(papers, id) {
    if (!id) return papers.filter((paper) => !this.of(paper).length);
    const index = this.valueWith(id)?.index;
    return papers.filter((paper) => this.of(paper).includes(index));
  }

  /** How many of the papers have each value, by its index; the unknown come last. */
  count(papers) {
    const counts = new Uint32Array(this.values.length + 1);
    for (const paper of papers) {
      const found = this.of(paper);
      for (let at = 0; at < found.length; at++) counts[found[at]]++;
      if (!found.length) counts[this.values.length]++;
    }
    return counts;
  }

  /** `{ value, count }` for the values that occur: commonest first, unless they have an order. */
  tally(papers, { unknown = false, most = Infinity } = {}) {
    const counts = this.count(papers);
    const known = counts.subarray(0, -1);
    // Of thousands of authors, only the few that can be among the `most` are put in order.
    const least = Math.max(known.length > most ? known.toSorted().at(-most) : 0, 1);
    const found = [];
    let ties = 0;
    for (let index = 0; index < known.length; index++) {
      if (known[index] > least || (known[index] === least && ties++ < most))
        found.push({ value: this.values[index], count: known[index] });
    }
    if (!this.ordered) found.sort((a, b) => b.count - a.count);
    found.length = Math.min(found.length, most);
    if (unknown && counts.at(-1)) found.push({ value: this.unknown, count: counts.at(-1) });
    return found;
  }
}

/** A facet in which a paper has one value at most, whose index `indexOf` gives. */
function single(key, title, values, indexOf, about) {
  const lists = values.map((_, index) => [index]);
  const of = (paper) => lists[indexOf(paper)] ?? NONE;
  return new Facet({ key, param: key, kind: "place", title, values, of, ...about });
}

function ofParts(kind, title, parts, partOf, unknown) {
  const values = parts.map((part, index) => {
    return { id: part.id, name: part.title, colour: part.colour, part, index };
  });
  return single(kind, title, values, (paper) => partOf(paper)?.index, {
    unknown,
    ordered: kind !== "cluster",
  });
}

/** A facet as the payload has it: the names of its values, and their indices for each row. */
export function listedFacet({ names, colours, indices, lengths, ...about }) {
  let end = 0;
  const of = lengths.map((length) => {
    end += length;
    return length ? indices.slice(end - length, end) : NONE;
  });
  const values = names.map((name, index) => ({ id: name, name, index, colour: colours?.[name] }));
  return new Facet({ ...about, param: `f.${about.key}`, values, of: (paper) => of[paper.row] });
}

function ofSets(key, title, sets) {
  const of = new Map();
  for (const [index, { rows }] of sets.entries())
    for (const row of rows) of.set(row, [...(of.get(row) ?? NONE), index]);
  const values = sets.map((set, index) => ({ ...set, index }));
  const about = { key, param: key, kind: "flag", title, ordered: true };
  return new Facet({ ...about, values, of: (paper) => of.get(paper.row) ?? NONE });
}

/** The store's facets, by their names in the address. The review's replace the papers' own. */
export function facetsOf({ themes, subthemes, groups, clusters, review }, ofPapers) {
  const years = review.years.map((year, index) => ({ id: `${year}`, name: `${year}`, index }));
  const yearAt = new Map(review.years.map((year, index) => [year, index]));
  const facets = [
    ofParts("theme", "Theme", themes, (paper) => paper.theme, "Unplaced"),
    ofParts("subtheme", "Sub-theme", subthemes, (paper) => paper.subtheme, "In no sub-theme"),
    ofParts("group", "Group", groups, (paper) => paper.theme?.group, "Unplaced"),
    ofParts("cluster", "Disease cluster", clusters, (paper) => paper.cluster, "In no cluster"),
    single("year", "Year", years, (paper) => yearAt.get(paper.year), {
      unknown: "No year",
      ordered: true,
    }),
    ...ofPapers,
    ...review.facets.map(listedFacet),
    ofSets("set", "Flag", review.flags),
    ofSets("new", "New term or gene", review.newTerms),
  ];
  const named = new Map(facets.map((facet) => [facet.param, facet]));
  return new Map(
    [...named].filter(([param, { values }]) => values.length || !param.startsWith("f.")),
  );
}
