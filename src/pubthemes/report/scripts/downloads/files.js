// Papers as CSV or RIS. The command's own code wrote every cell and line, but for the texts that
// the page holds anyway, which are filled in here.
import { csvFile, inert } from "#downloads/csv.js";
import { conclusionOf } from "#store/details.js";

function ownCell(paper, name) {
  const value = name === "conclusion" ? conclusionOf(paper) : paper[name];
  return Array.isArray(value) ? value.join("; ") : (value ?? "");
}

/** A column is a list of cells, or the name of a paper's own field. A number comes in a list. */
function cell(paper, column) {
  const found = Array.isArray(column) ? column[paper.row] : ownCell(paper, column);
  return Array.isArray(found) ? found[0] : inert(found);
}

/** Past the columns that are `always` there, the input's own are written if these papers fill them. */
function csv(papers, { header, always, columns }) {
  const lines = papers.map((paper) => columns.map((column) => cell(paper, column)));
  const used = columns.map((_, at) => at < always || lines.some((line) => line[at]));
  return csvFile([header.map(inert), ...lines].map((line) => line.filter((_, at) => used[at])));
}

/** In an entry, a tab and a number stand for one of the paper's own texts. */
function ris(papers, entries) {
  const texts = papers.map(({ row, title, abstract, mesh, authors }) => {
    const own = [title, abstract, ...mesh, ...authors];
    return `${entries[row].replace(/\t(\d+)/g, (_, at) => own[at])}ER  - \r\n\r\n`;
  });
  return new Blob(texts, { type: "application/x-research-info-systems" });
}

/** Each of `papers` has its details and its MeSH headings as fields of its own. */
export const paperFile = (format, papers, written) => ({ csv, ris })[format](papers, written);
