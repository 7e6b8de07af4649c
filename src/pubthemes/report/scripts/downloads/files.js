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

/** In an entry, a line whose tag ends in a tab names one of the paper's own fields. */
const NAMED = /(\w+)\t {2}- (\w+)\r\n/g;

const onOneLine = (text) =>
  text.replace(/[\p{Cc} \u2028\u2029]+/gu, " ").replace(/^\p{Zs}+|(?<!\p{Zs})\p{Zs}+$/gu, "");

function lines(tag, values) {
  const texts = [values ?? []].flat().map(onOneLine).filter(Boolean);
  return texts.map((text) => `${tag}  - ${text}\r\n`).join("");
}

function ris(papers, entries) {
  const texts = papers.map((paper) => {
    const entry = `${entries[paper.row]}\r\nER  - \r\n\r\n`;
    return entry.replace(NAMED, (_, tag, field) => lines(tag, paper[field]));
  });
  return new Blob(texts, { type: "application/x-research-info-systems" });
}

/** Each of `papers` has its details and its MeSH headings as fields of its own. */
export const paperFile = (format, papers, written) => ({ csv, ris })[format](papers, written);
