// Papers as CSV or RIS. The command's own code wrote every cell and line, but for the texts that
// the page holds anyway, which are filled in here.
import { csvFile, inert } from "#downloads/csv.js";
import { conclusionOf } from "#store/details.js";

function ownCell(paper, name) {
  if (name === "abstract") return paper.details.abstract ?? "";
  if (name === "conclusion") return conclusionOf(paper.details);
  return name === "authors" ? paper.authors.join("; ") : paper[name];
}

/** Past the columns that are `always` there, the input's own are written if these papers fill them. */
function csv(papers, { header, always, columns }) {
  const cell = (paper, cells) =>
    Array.isArray(cells) ? cells[paper.row] : inert(ownCell(paper, cells));
  const used = columns.map(
    (cells, at) => at < always || papers.some((paper) => cell(paper, cells)),
  );
  const lines = papers.map((paper) => columns.map((cells) => cell(paper, cells)));
  return csvFile([header, ...lines].map((line) => line.filter((_, at) => used[at])));
}

function ris(papers, { entries }) {
  const texts = papers.map(({ row, title, details, authors }) => {
    const left = [...authors];
    const own = { "\x01": () => title, "\x02": () => details.abstract, "\x03": () => left.shift() };
    return `${entries[row].replace(/\p{Cc}/gu, (mark) => own[mark]?.() ?? mark)}ER  - \r\n\r\n`;
  });
  return new Blob(texts, { type: "application/x-research-info-systems" });
}

export const paperFile = (format, papers, references) => ({ csv, ris })[format](papers, references);
