// Counting papers by two facets at once, and within each cell by design.
import { store } from "#store/store.js";

const indices = (facet, paper) =>
  facet.of(paper).length ? facet.of(paper) : [facet.unknown.index];

/** The designs by which cells are split, with the unknown last. None if no design is known. */
export function designs() {
  const facet = store.facets.get("f.design");
  return facet
    ? [...facet.values, { ...facet.unknown, colour: store.review.colours.unknownDesign }]
    : [];
}

/**
 * Returns `cell(row, column)` for the values in `rows` and `columns`: undefined where no paper has
 * both, and else `{ count, byDesign }`.
 */
export function crossCount(papers, [down, across], rows, columns) {
  const design = store.facets.get("f.design");
  const kinds = designs().length;
  const lines = new Map(rows.map(({ value }) => [value.index, new Map()]));
  const wanted = new Set(columns.map(({ value }) => value.index));
  for (const paper of papers) {
    const kind = design && indices(design, paper)[0];
    for (const row of indices(down, paper)) {
      const line = lines.get(row);
      for (const column of line ? indices(across, paper) : []) {
        if (!wanted.has(column)) continue;
        if (!line.has(column)) line.set(column, { count: 0, byDesign: Array(kinds).fill(0) });
        const cell = line.get(column);
        cell.count++;
        if (design) cell.byDesign[kind]++;
      }
    }
  }
  return { cell: (row, column) => lines.get(row.index).get(column.index), lines };
}

/** The parts of a cell's bar, as `{ design, papers, from, to }`, the last two from 0 to 1. */
export function segments({ count, byDesign }, all) {
  let done = 0;
  return all.flatMap((design, at) => {
    const papers = byDesign[at];
    done += papers;
    return papers ? { design, papers, from: (done - papers) / count, to: done / count } : [];
  });
}

/** How strongly a cell is tinted. The root keeps small counts apart beside one very large one. */
export const strength = (count, most) => 0.06 + 0.5 * Math.sqrt(count / most);
