// Every export, of all the papers or of some.
import { download } from "#app/server.js";
import { action, field, problemLine } from "#app/ui/controls.js";
import { showDialog } from "#app/ui/dialog.js";
import { alarm } from "#app/ui/notices.js";
import { recall, remember } from "#shell/memory.js";
import { store } from "#store/store.js";
import { card, choice, fill, h, heading } from "#ui/dom.js";
import { counted } from "#ui/format.js";
import { evidenceFacets } from "#views/evidence.js";

const LABELS = { xlsx: "Excel" };
/** The page's names for facets that the exports call otherwise, or lack. */
const AXIS_NAMES = { cluster: "disease_cluster", subtheme: null };

const axes = {};

/** `body()` gives the request. A dialog covers the notices, so one has its own line for faults. */
export function fileButton(label, what, name, body) {
  const run = async () => {
    if (node.ariaBusy) return;
    node.ariaBusy = true;
    const line = node.closest("dialog")?.querySelector(".fault");
    const say = line ? (text) => fill(line, text) : alarm;
    await download(name, body()).catch((error) => say(`Not downloaded. ${error.message}`));
    node.ariaBusy = null;
  };
  const node = action("button", `↓ ${label}`, run, { "aria-label": `Download ${what}, ${label}` });
  return node;
}

const row = (title, about, ...controls) =>
  h("li", h("div", h("h3", title), h("p.hint", about)), h("div.actions", controls));

function exportRow(title, about, formats, request = () => ({}), before = null) {
  const buttons = formats.map((format) =>
    fileButton(LABELS[format] ?? format.toUpperCase(), title, "export", () => ({
      format,
      ...request(),
    })),
  );
  return row(title, about, before, buttons);
}

function outputRow(title, about, text) {
  const label = text.split(".").at(-1).toUpperCase();
  return row(
    title,
    about,
    fileButton(label, title, "output", () => ({ text })),
  );
}

function evidenceRow(selection) {
  const options = evidenceFacets()
    .map(({ key, title }) => [key in AXIS_NAMES ? AXIS_NAMES[key] : key, title])
    .filter(([key]) => key);
  if (options.length < 2) return null;
  const axis = (name, usual, at) => {
    const has = (wanted) => options.some(([key]) => key === wanted);
    axes[name] = [axes[name], usual, options[at][0]].find(has);
    const pick = (key) => Object.assign(axes, { [name]: key });
    return field(name, choice({}, options, axes[name], pick));
  };
  return exportRow(
    "Evidence map",
    "The papers counted by any two things, and split by study design.",
    ["xlsx", "csv", "svg", "png"],
    () => ({ selection: selection(), crosstab: [axes.Rows, axes.Columns] }),
    h("div.axes", axis("Rows", "theme", 0), axis("Columns", "design", 1)),
  );
}

function paperRows(selection) {
  const of = (more) => () => ({ selection: selection(), ...more });
  return h(
    "ul.exports",
    exportRow("Table of papers", "With abstracts, themes and decisions.", ["xlsx", "csv"], of()),
    exportRow("References", "For Zotero, EndNote, Rayyan and ASReview.", ["ris"], of()),
    store.review.hasThemes &&
      exportRow("References by theme", "A zip of one file each.", ["ris"], of({ per_theme: true })),
    exportRow(
      "Study characteristics",
      "Design, species, age group, sample size and country.",
      ["xlsx", "csv"],
      of({ characteristics: true }),
    ),
    evidenceRow(selection),
  );
}

export function exportDialog(selection, count) {
  const close = action("button", "Close", () => dialog.close());
  const dialog = showDialog(
    `Export ${counted(count, "paper")}`,
    h(
      "div.stack",
      paperRows(() => selection),
      problemLine(),
      h("div.actions.ending", close),
    ),
  );
}

function papersCard({ filtered, papers }) {
  const included = store.facets.get("f.decision")?.filter(store.papers, "include").length;
  const scopes = [
    filtered && papers.length && ["matching", `The ${counted(papers.length, "matching paper")}`],
    ["all", `All ${counted(store.papers.length, "paper")}`],
    included && ["included", `The ${counted(included, "included paper")}`],
  ].filter(Boolean);
  const selections = {
    matching: { papers: papers.map((paper) => paper.id) },
    all: {},
    included: { included: true },
  };
  const keep = (chosen) => remember("exported", chosen);
  const scope = choice({ "aria-label": "Which papers" }, scopes, recall("exported"), keep);
  return h(
    "section.card",
    h("header", h("h2", "Papers"), scope),
    paperRows(() => selections[scope.value]),
  );
}

export function exportView({ selection }) {
  const { hasThemes, undivided, typicalOnly, parts, duplicates } = store.review;
  const whole = [
    (hasThemes || undivided) &&
      outputRow(
        "Report",
        "One file to send to a colleague. It opens in any browser with no network, and holds no hidden theme or private note.",
        "report.html",
      ),
    hasThemes &&
      exportRow("Figures", "A zip of the overview, the map and any trends.", ["svg", "png"]),
    exportRow(
      "PRISMA flow diagram",
      "From the records found to those included.",
      ["svg", "png"],
      () => ({
        prisma: true,
      }),
    ),
  ];
  const tables = [
    !typicalOnly && outputRow("Placements", "Each paper's theme, with no abstract.", "papers.csv"),
    hasThemes && [
      outputRow("Themes", "Titles, sizes, terms and queries.", "themes.csv"),
      store.subthemes.length && outputRow("Sub-themes", "The parts of themes.", "subthemes.csv"),
      outputRow("Findings", "The sentences that each theme quotes.", "findings.csv"),
    ],
    store.clusters.length &&
      outputRow("Disease clusters", "Names, sizes and concepts.", "disease_clusters.csv"),
    duplicates.pairs.length &&
      outputRow("Duplicates", "Merged and possible pairs, with reasons.", "duplicates.csv"),
    outputRow("Record of the run", "Settings, versions, counts and every change.", "run.json"),
  ];
  return h(
    "div.narrow",
    heading("Export", "Each file is made from the analysis as it is now, with all your edits."),
    h(
      "div.stack",
      card("The whole analysis", h("ul.exports", whole)),
      typicalOnly
        ? h("p.notes", `Every paper's row is in the folder ${parts}.`)
        : papersCard(selection),
      card("Other tables", h("ul.exports", tables)),
    ),
  );
}
