// The one store: the open analysis, as objects that know each other and are found by id.
import { Index } from "#search/index.js";
import { facetsOf, listedFacet } from "#store/facets.js";

/** In the review's column of themes, the mark of a paper whose theme is hidden. */
const HIDDEN = -2;

/**
 * `papers` holds every paper by its `row`, and `order` those that are shown, in the order of
 * reading. `review` is null until an analysis is open. `source` answers what the store cannot:
 *
 * - `details(ids)`: for each paper, its abstract and all else that only its own entry shows
 * - `search(text)`: `{ rows, inTitle(), spans(text), problem, notes }`, as `Index.search` gives it
 * - `file(format, ids)`: those papers as a Blob of "csv" or "ris"
 */
export const store = {
  source: null,
  review: null,
  papers: [],
  order: [],
  themes: [],
  subthemes: [],
  groups: [],
  clusters: [],
  facets: new Map(),
};

let papersPart;
let paperFacets;
let papersById = new Map();
let partsById = new Map();

export const paperWith = (id) => papersById.get(id);

/** The theme, sub-theme, group or disease cluster with this id, if it is of that `kind`. */
export function partWith(kind, id) {
  const part = partsById.get(id);
  return part?.kind === kind ? part : undefined;
}

/** Opens an analysis. After an edit, only its `review` need be given again. */
export function setAnalysis({ source = store.source, papers = papersPart, review }) {
  if (papers.version !== review.papersVersion) throw new Error("The review is of other papers.");
  if (papers !== papersPart) readPapers(papers);
  Object.assign(store, { source, review });
  readParts(review);
  readPlacements(review);
  store.facets = facetsOf(store, paperFacets);
}

function readPapers(part) {
  const { id, title, authors, journal, year, pmid, doi } = part.columns;
  papersPart = part;
  paperFacets = part.facets.map(listedFacet);
  const index = new Index([], part.tables);
  store.termSpans = (text, terms) => index.spans(text, terms);
  store.papers = id.map((_, row) => ({
    row,
    id: id[row],
    title: title[row],
    label: title[row] || part.openings[row] || `Paper ${id[row]}`,
    authors: authors[row],
    journal: journal[row],
    year: year[row],
    pmid: pmid[row],
    doi: doi[row],
  }));
  papersById = new Map(store.papers.map((paper) => [paper.id, paper]));
}

function readParts(review) {
  const known = (kind, parts) => parts.map((part, index) => ({ ...part, kind, index }));
  store.themes = known("theme", review.themes);
  store.groups = known("group", review.groups);
  store.clusters = known("cluster", review.clusters);
  for (const group of store.groups) {
    group.themes = group.themes.map((index) => store.themes[index]);
    for (const theme of group.themes) Object.assign(theme, { group, colour: group.colour });
  }
  for (const theme of store.themes) theme.trend = review.trends?.themes[theme.index];
  const owned = store.themes.flatMap((theme) =>
    theme.subthemes.map((part) => ({ ...part, theme, colour: theme.colour })),
  );
  store.subthemes = known("subtheme", owned);
  for (const theme of store.themes)
    theme.subthemes = store.subthemes.filter((part) => part.theme === theme);
  const parts = [...store.themes, ...store.subthemes, ...store.groups, ...store.clusters];
  partsById = new Map(parts.map((part) => [part.id, part]));
}

function readPlacements({ placements, order, layout }) {
  const { theme, subtheme, cluster, confidence, tier, secondary, terms } = placements;
  for (const paper of store.papers) {
    const { row } = paper;
    paper.hidden = theme[row] === HIDDEN;
    paper.theme = store.themes[theme[row]];
    paper.subtheme = store.subthemes[subtheme[row]];
    paper.cluster = store.clusters[cluster[row]];
    paper.confidence = confidence[row];
    paper.tier = tier[row];
    // Screening sets this, as it does not fill the store again after each decision.
    paper.decidedSince = undefined;
    paper.secondary = secondary[row];
    paper.placedBy = terms[row];
    paper.x = layout?.[0][row];
    paper.y = layout?.[1][row];
  }
  store.order = order.map((row) => store.papers[row]);
}

/** The facets of these kinds, kind by kind. */
export function facetsOfKind(...kinds) {
  return kinds.flatMap((kind) => [...store.facets.values()].filter((facet) => facet.kind === kind));
}

/** What the page's papers are called: an analysis in parts holds only the typical ones. */
export const paperNoun = () => (store.review.typicalOnly ? "typical paper" : "paper");
