// Papers as CSV or RIS. The command's own code wrote every cell and line, but for the texts that
// the page holds anyway, which are filled in here.
import { csvFile, inert } from "#downloads/csv.js";

function ownCell(paper, name) {
  if (name === "abstract") return paper.details.abstract ?? "";
  return name === "authors" ? paper.authors.join("; ") : paper[name];
}

function csv(papers, { header, columns }) {
  const lines = papers.map((paper) =>
    columns.map((cells) =>
      Array.isArray(cells) ? cells[paper.row] : inert(ownCell(paper, cells)),
    ),
  );
  return csvFile([header, ...lines]);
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
