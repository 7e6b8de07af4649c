// The analysis, unpacked from the page. A paper is known by its row in the columns of `papers`.
import { byId } from "./dom.js";

async function unpack(node) {
  const text = atob(node.textContent);
  node.remove();
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(
    new Response(bytes).body.pipeThrough(new DecompressionStream("deflate")),
  ).json();
}

export const data = await unpack(byId("data"));
export const { papers, themes, groups, clusters, facets, trends, updates } = data;
export const sets = new Map(Object.entries(data.sets).map(([name, rows]) => [name, new Set(rows)]));

for (const parts of [themes, clusters]) parts.forEach((part, index) => (part.index = index));
for (const group of groups) {
  group.themes = group.themes.map((index) => themes[index]);
  for (const theme of group.themes) Object.assign(theme, { group, colour: group.colour });
}

export const PAPER = data.typicalOnly ? "typical paper" : "paper";
export const withId = (parts, id) => parts.find((part) => part.id === id);

/** The rows of each theme, or of each cluster, as `column` says. */
export function divide(rows, column, parts) {
  const divided = parts.map(() => []);
  for (const row of rows) divided[column[row]]?.push(row);
  return divided;
}

/** The values of a facet among some papers, commonest first. */
export function leading(facet, rows) {
  const counts = new Uint32Array(facet.names.length);
  const found = [];
  for (const row of rows)
    for (const value of facet.of[row]) if (!counts[value]++) found.push(value);
  return found
    .sort((a, b) => counts[b] - counts[a] || a - b)
    .map((value) => ({ value, name: facet.names[value], count: counts[value] }));
}

export const namesOf = (facet, row) => facet.of[row].map((value) => facet.names[value]);
export const pubmedUrl = (row) =>
  /^\d+$/.test(papers.pmid[row]) && `https://pubmed.ncbi.nlm.nih.gov/${papers.pmid[row]}/`;
export const doiUrl = (row) =>
  /^10\.[\d.]+\/./.test(papers.doi[row]) &&
  `https://doi.org/${encodeURIComponent(papers.doi[row].toWellFormed()).replaceAll("%2F", "/")}`;
