// The papers that pass the search and the filters, which is all that any view shows.
import { isFilter } from "#shell/address.js";
import { store } from "#store/store.js";

let latest;

/** The last answer is kept, since every step within a search asks again. */
async function search(text) {
  const { source, papers } = store;
  if (latest?.text !== text || latest.papers !== papers)
    latest = { text, papers, found: await source.search(text) };
  return latest.found;
}

/** The papers that have all the values of facets that some `[name, value]` pairs name. */
export function narrow(papers, pairs) {
  return pairs.reduce((left, [name, id]) => store.facets.get(name)?.filter(left, id) ?? [], papers);
}

function countYears(papers) {
  return [...store.facets.get("year").count(papers).slice(0, -1)];
}

export const sumLines = (lines) =>
  store.review.years.map((_, at) => lines.reduce((sum, line) => sum + line[at], 0));

/** The parts that have papers, largest first. */
export const bySize = (parts, size) => parts.filter(size).sort((a, b) => size(b) - size(a));

/** `scope` names the theme, or the like, to which the view's own list of papers is confined. */
export async function select(params, scope) {
  const filters = [...params].filter(([name]) => isFilter(name));
  const text = params.get("q")?.trim() ?? "";
  const found = text && (await search(text));
  const valued = filters.filter(([name]) => !["q", "from", "to"].includes(name));
  let papers = narrow(store.order, valued);
  if (found) papers = papers.filter((paper) => found.rows[paper.row]);

  const [from, to] = [params.get("from"), params.get("to")].map(Number);
  const undated = from || to ? papers.filter((paper) => !paper.year) : [];
  if (from || to) {
    const [first, last] = [from || 1, to || Infinity].sort((a, b) => a - b);
    papers = papers.filter((paper) => paper.year >= first && paper.year <= last);
  }

  const filtered = Boolean(text || from || to || valued.length);
  const members = new Map(
    [...store.themes, ...store.subthemes, ...store.clusters].map((part) => [part, []]),
  );
  for (const paper of papers) {
    members.get(paper.theme)?.push(paper);
    members.get(paper.subtheme)?.push(paper);
    members.get(paper.cluster)?.push(paper);
  }
  const scoped = (some) => narrow(some, Object.entries(scope ?? {}));
  /** The page may hold only some of a theme's papers, so unfiltered counts are not made here. */
  const size = (part) => {
    if (!filtered) return part.size;
    return (part.themes ?? [part]).reduce((sum, each) => sum + members.get(each).length, 0);
  };
  return {
    papers,
    filtered,
    scope,
    listed: scoped(papers),
    /** Those of the scope that only a filter of years leaves out, for want of a year. */
    undated: scoped(undated),
    search: found || null,
    size,
    papersOf: (part) => members.get(part),
    /** For each of the review's years: the papers of some themes, or else all that are selected. */
    perYear(themes) {
      if (filtered) return countYears(themes?.flatMap((theme) => members.get(theme)) ?? papers);
      const { perYear } = store.review;
      return sumLines(themes?.map((theme) => perYear[theme.index]) ?? perYear);
    },
  };
}
