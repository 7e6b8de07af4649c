// Colouring the map's papers by a facet.
import { store } from "#store/store.js";

/** More colours than this cannot be told apart in dots so small. */
const MOST_COLOURS = 8;
const MOST_ORDERED = 12;

/** A step of a ramp that is mid-toned throughout, so that it serves light and dark pages. */
function ramp(share) {
  const stops = store.review.colours.ramp.map((hex) =>
    [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)),
  );
  const place = share * (stops.length - 1);
  const [low, high] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
  const mixed = low.map((part, at) => Math.round(part + (high[at] - part) * (place % 1)));
  return `#${mixed.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * `legend` has `{ value, count, colour }` for the values that get a colour, and `layers` their
 * papers over the rest. A paper with several of them takes the colour of the rarest.
 */
export function facetColours(facet, papers) {
  const graded = facet.ordered && !facet.values[0].colour && facet.kind !== "decision";
  const most = facet.key === "year" ? Infinity : facet.ordered ? MOST_ORDERED : MOST_COLOURS;
  const legend = facet.tally(papers, { most }).map((item, at, all) => {
    const own = graded ? ramp(at / Math.max(all.length - 1, 1)) : store.review.colours.values[at];
    return { ...item, colour: item.value.colour ?? own, papers: [] };
  });
  const entries = new Map(legend.map((entry) => [entry.value.index, entry]));
  const rest = { papers: [] };
  for (const paper of papers) {
    let rarest = rest;
    for (const index of facet.of(paper)) {
      const entry = entries.get(index);
      if (entry && !(rarest.count <= entry.count)) rarest = entry;
    }
    rarest.papers.push(paper);
  }
  return { legend, layers: [rest, ...legend.toSorted((a, b) => b.count - a.count)] };
}
