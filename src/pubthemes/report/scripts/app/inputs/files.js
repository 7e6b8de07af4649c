// Export files: dropping them in, seeing what was read from each, and choosing their columns.
import { about, ask, upload, uploadLimit } from "#app/server.js";
import { action, field, waiting } from "#app/ui/controls.js";
import { choice, fill, h } from "#ui/dom.js";
import { capitalised, counted, number } from "#ui/format.js";

const FIELDS = {
  title: "Title",
  abstract: "Abstract",
  decision: "Screening decision",
  id: "Your own id",
  pmid: "PMID",
  doi: "DOI",
  year: "Year",
  authors: "Authors",
  journal: "Journal",
};
const MAY_GO_WITHOUT = ["title", "abstract", "decision"];
const FIRST_TITLES = 3;
const FIRST_UNREADABLE = 3;

/** Calls `chosen` with the files that are dropped on it or picked through it. */
export function dropZone(hint, chosen) {
  const onchange = () => {
    chosen([...input.files]);
    input.value = "";
  };
  const input = h("input", { type: "file", multiple: true, onchange });
  const hover = (over) => () => {
    zone.classList.toggle("over", over);
  };
  const ondrop = (event) => {
    hover(false)();
    chosen([...event.dataTransfer.files]);
  };
  const zone = h(
    "label.drop",
    { ondragover: hover(true), ondragleave: hover(false), ondrop },
    input,
    h("span", "Drop files here, or ", h("b", "choose them")),
    h("span.hint", `${hint} Up to ${uploadLimit()} each.`),
  );
  return zone;
}

function whatWasRead(read) {
  const { format, records, abstracts, decisions, unreadable } = read;
  const facts = [
    format,
    counted(records, "record"),
    read.names_pmids ? "abstracts will come from PubMed" : `${number(abstracts)} with an abstract`,
    decisions && `${number(decisions)} with a screening decision`,
  ];
  const lost = unreadable
    .slice(0, FIRST_UNREADABLE)
    .map((one) => `line ${one.line}: ${one.reason}`);
  if (unreadable.length > lost.length) lost.push("…");
  return [
    records && h("p", facts.filter(Boolean).join(" · ")),
    !read.names_pmids &&
      h(
        "ul.first-titles",
        read.first_titles.slice(0, FIRST_TITLES).map((title) => h("li", title)),
      ),
    read.cautions.map((caution) => h("p.caveat", capitalised(caution))),
    lost.length &&
      h("p.caveat", `${counted(unreadable.length, "record")} not read: ${lost.join("; ")}`),
  ];
}

/** As with the command's --column, a choice holds for every file that has such a column. */
function columnChoices(reads, columns, chosen) {
  const headers = [...new Set(reads.flatMap((read) => Object.keys(read.columns)))];
  const hasTags = reads.some((read) => /RIS|EndNote/.test(read.format));
  return Object.entries(FIELDS).map(([key, label]) => {
    const names = new Set([...headers, ...(key === "decision" && hasTags ? about.tagColumns : [])]);
    const found = headers.filter((name) => reads.some((read) => read.columns[name] === key));
    const usual = columns[key] ? "Automatic" : `Automatic: ${found.join(", ") || "no column"}`;
    const options = [
      ["", usual],
      ...[...names].map((name) => [name, name]),
      ...(MAY_GO_WITHOUT.includes(key) ? [["none", "Go without"]] : []),
    ];
    const pick = (name) => chosen(key, name);
    return (
      (names.size || columns[key]) &&
      field(label, choice({ name: `column-${key}` }, options, columns[key] ?? "", pick))
    );
  });
}

/** `value()` waits until every file has been read, and throws if one has a problem. */
export function fileInput(changed = () => {}) {
  let files = [];
  let work = Promise.resolve();
  const columns = {};
  const [list, choices] = [h("ul.files"), h("div.fields")];
  const columnBox = h("details.columns-box", { hidden: true }, h("summary", "Columns"), choices);
  const problemOf = (file) => file.problem || file.read?.problem;

  function item(file) {
    const remove = () => {
      files = files.filter((other) => other !== file);
      if (!files.length) for (const key of Object.keys(columns)) delete columns[key];
      show();
    };
    return h(
      "li",
      h("h3", file.name),
      action("button.plain", "Remove", remove, { "aria-label": `Remove ${file.name}` }),
      file.busy ? waiting("Reading…") : file.read && whatWasRead(file.read),
      !file.busy && problemOf(file) && h("p.problem", capitalised(problemOf(file))),
    );
  }

  function show() {
    const focused = choices.contains(document.activeElement) && document.activeElement.name;
    const reads = files.map((file) => file.read).filter(Boolean);
    fill(list, files.map(item));
    fill(choices, columnChoices(reads, columns, choose));
    columnBox.hidden = !choices.children.length;
    if (reads.some((read) => read.problem)) columnBox.open = true;
    if (focused) choices.querySelector(`[name=${focused}]`)?.focus();
    changed();
  }

  function read(file) {
    file.busy = true;
    work = work.then(async () => {
      try {
        file.id ??= await upload(file.content);
        [file.read] = await ask("preview", { files: [file.id], columns });
        file.problem = "";
      } catch (error) {
        file.problem = error.message;
      }
      file.busy = false;
      show();
    });
  }

  function choose(key, name) {
    if (name) columns[key] = name;
    else delete columns[key];
    files.forEach(read);
    show();
  }

  function add(dropped) {
    const added = dropped.map((content) => ({ name: content.name, content }));
    files.push(...added);
    added.forEach(read);
    show();
  }

  const formats = "PubMed, RIS, EndNote, BibTeX, CSV, Excel or a list of PMIDs.";
  return {
    node: h("div.stack", dropZone(formats, add), list, columnBox),
    names: () => files.map((file) => file.name),
    async value() {
      await work;
      const faulty = files.find(problemOf);
      if (faulty) throw new Error(`${faulty.name}: ${problemOf(faulty)}`);
      return { files: files.map((file) => file.id), columns };
    },
  };
}
