// Abstracts and the like are asked of the source only for the papers that are on the screen.
import { store } from "#store/store.js";

let waiting = [];
let arrived = Promise.resolve();

async function fetchWaiting() {
  const asked = waiting;
  waiting = [];
  const papers = [...new Set(asked.map(({ paper }) => paper))];
  try {
    const details = await store.source.details(papers.map((paper) => paper.id));
    for (const [at, paper] of papers.entries()) paper.details = details[at];
  } catch (error) {
    for (const { failed } of asked) failed(error);
    return;
  }
  for (const { paper, use } of asked) use(paper.details);
}

/** Calls `use` with a paper's details: at once if they are here, else after one shared request. */
export function withDetails(paper, use, failed) {
  if (paper.details) use(paper.details);
  else if (waiting.push({ paper, use, failed }) === 1)
    arrived = Promise.all([arrived, Promise.resolve().then(fetchWaiting)]);
}

/** Resolves when all the details asked for so far are on the screen. */
export const detailsShown = () => arrived;

/** Python counts a letter beyond the basic plane as one, where a string's own `slice` counts two. */
export const conclusionOf = ({ abstract, conclusion }) =>
  abstract && conclusion ? [...abstract].slice(...conclusion).join("") : "";
