// Every way to divide the papers, alike for filters, colours, rates and the evidence map.

const NONE = [];

export class Facet {
  /**
   * `values` have an `id` and a `name`, and `of(paper)` gives the positions of a paper's values.
   * `param` names the facet in the address. A paper with no value has the value `unknown`.
   */
  constructor({ values, unknown = "Unknown", ...about }) {
    Object.assign(this, about);
    this.values = values.map((value, index) => ({ ...value, index }));
    this.unknown = { id: "", name: unknown, index: values.length };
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

  /** How many of the papers have each value, by its position; the unknown come last. */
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
  tally(papers, { unknown = false } = {}) {
    const counts = this.count(papers);
    const found = [];
    for (const value of this.values)
      if (counts[value.index]) found.push({ value, count: counts[value.index] });
    if (!this.ordered) found.sort((a, b) => b.count - a.count);
    if (unknown && counts.at(-1)) found.push({ value: this.unknown, count: counts.at(-1) });
    return found;
  }
}

/** A facet in which a paper has one value at most, whose position `indexOf` gives. */
function single(key, title, values, indexOf, about) {
  const lists = values.map((_, index) => [index]);
  const of = (paper) => lists[indexOf(paper)] ?? NONE;
  return new Facet({ key, param: key, kind: "place", title, values, of, ...about });
}

const named = (parts) => parts.map(({ id, title, colour }) => ({ id, name: title, colour }));

function listed({ names, of, ...about }) {
  const values = names.map((name) => ({ id: name, name }));
  return new Facet({ ...about, param: `f.${about.key}`, values, of: (paper) => of[paper.row] });
}

function flagged(flags) {
  const of = [];
  for (const [index, { rows }] of flags.entries())
    for (const row of rows) of[row] = [...(of[row] ?? NONE), index];
  const about = { key: "set", param: "set", kind: "flag", title: "Flag", ordered: true };
  return new Facet({ ...about, values: flags, of: (paper) => of[paper.row] ?? NONE });
}

/** The store's facets, by their names in the address. The review's replace the papers' own. */
export function facetsOf({ themes, groups, clusters, review }, ofPapers) {
  const unplaced = { unknown: "Unplaced", ordered: true };
  const years = review.years.map((year) => ({ id: String(year), name: String(year) }));
  const yearAt = new Map(review.years.map((year, index) => [year, index]));
  const facets = [
    single("theme", "Theme", named(themes), (paper) => paper.theme?.index, unplaced),
    single("group", "Group", named(groups), (paper) => paper.theme?.group.index, unplaced),
    single("cluster", "Disease cluster", named(clusters), (paper) => paper.cluster?.index, {
      unknown: "In no cluster",
    }),
    single("year", "Year", years, (paper) => yearAt.get(paper.year), {
      unknown: "No year",
      ordered: true,
    }),
    ...[...review.facets, ...ofPapers].map(listed),
    flagged(review.flags),
  ];
  return new Map(facets.map((facet) => [facet.param, facet]));
}
