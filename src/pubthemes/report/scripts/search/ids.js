// The ways in which people name a paper: its id, a PMID, a DOI, or a link to either.
import { file, rules } from "#search/rules.js";

/** The bare PMID or DOI in a name, or else the name, in lower case. */
export function idKey(typed) {
  let name = typed
    .trim()
    .toLowerCase()
    .replace(/[.,;]+$/, "");
  if (name.split("10.")[0].includes("/")) {
    const decoded = (escapes) => new URLSearchParams(`_=${escapes}`).get("_");
    name = name
      .split(/[?#]/)[0]
      .replace(/(%[0-9a-f]{2})+/g, decoded)
      .replace(/\/+$/, "");
  }
  return name.match(rules.patterns.doi)?.[1] ?? name.match(rules.patterns.pmid)?.[1] ?? name;
}

/** The rows that each key names. */
export function rowsById(papers) {
  const rows = new Map();
  papers.forEach(({ id, pmid, doi }, row) => {
    for (const name of [id, pmid, doi]) if (name) file(rows, name.toLowerCase(), row);
  });
  return rows;
}
