// The papers that pass the search and the filters, which is all that any view shows.
import { clusters, data, divide, facets, papers, themes } from "./data.js";
import { FILTERS } from "./route.js";
import { parseSearch, search } from "./search.js";

export function withValue(rows, facet, name) {
  const value = facet.names.indexOf(name);
  return rows.filter((row) => facet.of[row].includes(value));
}

export function countYears(rows) {
  const counts = new Map(data.years.map((year) => [year, 0]));
  for (const row of rows)
    if (papers.year[row]) counts.set(papers.year[row], counts.get(papers.year[row]) + 1);
  return [...counts.values()];
}

export const sumLines = (lines) =>
  data.years.map((_, at) => lines.reduce((sum, line) => sum + line[at], 0));

export function select(params) {
  let rows = data.order;
  const [from, to] = [params.get("from"), params.get("to")].map(Number);
  if (from || to) {
    const [first, last] = [from || 1, to || Infinity].sort((a, b) => a - b);
    rows = rows.filter((row) => papers.year[row] >= first && papers.year[row] <= last);
  }
  if (params.get("type")) rows = withValue(rows, facets.type, params.get("type"));
  const parts = parseSearch(params.get("q") ?? "");
  rows = search(rows, parts);

  const filtered = FILTERS.some((name) => params.get(name));
  const ofTheme = divide(rows, papers.theme, themes);
  const ofCluster = divide(rows, papers.cluster, clusters);
  // The page may hold only some of a theme's papers, so unfiltered counts are not made here.
  const sizer = (divided) => (part) => (filtered ? divided[part.index].length : part.size);
  const themeSize = sizer(ofTheme);
  return {
    rows,
    parts,
    filtered,
    ofTheme,
    ofCluster,
    themeSize,
    /** For each of `data.years`: the papers of some themes, or else all that are selected. */
    perYear(parts) {
      if (filtered) return countYears(parts?.flatMap((theme) => ofTheme[theme.index]) ?? rows);
      return sumLines(parts?.map((theme) => data.perYear[theme.index]) ?? data.perYear);
    },
    clusterSize: sizer(ofCluster),
    groupSize: (group) => group.themes.reduce((sum, theme) => sum + themeSize(theme), 0),
  };
}

/** The parts that have papers, largest first. */
export const bySize = (parts, size) => parts.filter(size).sort((a, b) => size(b) - size(a));
