// The papers of a list as CSV or RIS, written as the command writes them.
import { clusters, facets, namesOf, papers, pubmedUrl, sets, themes } from "./data.js";
import { h } from "./dom.js";

const themeOf = (row) => themes[papers.theme[row]];
const clusterOf = (row) => clusters[papers.cluster[row]];

const CSV_COLUMNS = {
  id: (row) => papers.id[row],
  title: (row) => papers.title[row],
  year: (row) => papers.year[row] || "",
  theme: (row) => themeOf(row)?.id,
  confidence: (row) => themeOf(row) && papers.confidence[row],
  disease_cluster: (row) => clusterOf(row)?.id,
  theme_title: (row) => themeOf(row)?.title,
  disease_cluster_name: (row) => clusterOf(row)?.title,
  journal: (row) => namesOf(facets.journal, row)[0],
  authors: (row) => papers.authors[row].join("; "),
  pmid: (row) => papers.pmid[row],
  doi: (row) => papers.doi[row],
  publication_types: (row) => namesOf(facets.type, row).join("; "),
  retracted: (row) => (sets.get("retracted").has(row) ? "yes" : ""),
  abstract: (row) => papers.abstract[row],
};

/** Quoted, and led by an apostrophe if a spreadsheet would run it as a formula. */
function csvCell(value) {
  const text = String(value ?? "").replace(/[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g, " ");
  const guard = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/.test(text) ? "'" : "";
  return `"${guard}${text.replaceAll('"', '""')}"`;
}

function csvLines(rows) {
  const cells = (row) => Object.values(CSV_COLUMNS).map((value) => csvCell(value(row)));
  // Excel knows UTF-8 by the byte-order mark.
  return [`\ufeff${Object.keys(CSV_COLUMNS)}`, ...rows.map((row) => cells(row).join(","))];
}

function risRecord(row) {
  const [theme, cluster, url] = [themeOf(row), clusterOf(row), pubmedUrl(row)];
  const tags = [
    ["TY", "JOUR"],
    ["ID", papers.id[row]],
    ["TI", papers.title[row]],
    ...papers.authors[row].map((author) => ["AU", author]),
    ["PY", papers.year[row]],
    ["T2", namesOf(facets.journal, row)[0]],
    ["AB", papers.abstract[row]],
    ["DO", papers.doi[row]],
    ["M3", namesOf(facets.type, row).join("; ")],
    ...(url
      ? [
          ["AN", papers.pmid[row]],
          ["DB", "PubMed"],
          ["UR", url],
        ]
      : []),
    ["KW", theme && `Theme ${theme.id}: ${theme.title}`],
    ["KW", cluster && `Disease cluster ${cluster.id}: ${cluster.title}`],
    ["KW", sets.get("retracted").has(row) && "Retracted"],
    ...namesOf(facets.mesh, row).map((name) => ["KW", name]),
  ];
  // A line break inside a value could pass for a tag, or end the record.
  const line = ([tag, value]) => `${tag}  - ${value}`.replace(/[\p{Cc}\u2028\u2029]+/gu, " ");
  return [...tags.filter(([, value]) => value).map(line), "ER  - ", ""];
}

const FORMATS = {
  csv: { type: "text/csv", lines: csvLines },
  ris: { type: "application/x-research-info-systems", lines: (rows) => rows.flatMap(risRecord) },
};

export function downloadButtons(name, currentRows) {
  return Object.entries(FORMATS).map(([format, { type, lines }]) => {
    const onclick = () => {
      const href = URL.createObjectURL(
        new Blob([lines(currentRows()).join("\r\n"), "\r\n"], { type }),
      );
      const stem = name
        .match(/[\p{L}\p{N}]+/gu)
        .join("-")
        .slice(0, 60);
      h("a", { href, download: `${stem}.${format}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
    const label = format.toUpperCase();
    return h(
      "button",
      { type: "button", onclick, "aria-label": `Download ${label}` },
      `↓ ${label}`,
    );
  });
}
