// The head of the overview: what was analysed, and what became of every record.
import { freshLink } from "#shell/address.js";
import { store } from "#store/store.js";
import { count, h } from "#ui/dom.js";
import { counted, number } from "#ui/format.js";

const FIRST_SOURCES = 3;
const LONG_SUBJECT = 70;

const step = (total, text, ...lines) =>
  h(
    "li",
    h("b", number(total)),
    ` ${text}`,
    lines.map((line) => line && h("small", line)),
  );

/** A page of typical papers alone does not hold the papers that were counted. */
function leadsTo(href, papers, words) {
  if (store.review.typicalOnly) return `${number(papers)} ${words}`;
  return h("a", { href }, count(papers), ` ${words}`);
}

function flagLine({ id, filter = { set: id }, words, shown, hidden }) {
  if (!shown) return `${number(hidden)} ${words}, in hidden themes`;
  const line = leadsTo(freshLink("papers", filter), shown, words);
  return hidden ? h("span", line, ` (+${number(hidden)} hidden)`) : line;
}

function duplicateLines() {
  const { pairs, conflicts } = store.review.duplicates;
  const possible = pairs.filter((pair) => pair.status === "possible").length;
  return [
    pairs.length > possible && "see which",
    possible && `${counted(possible, "possible pair")} kept`,
    conflicts.length && `${number(conflicts.length)} with conflicting decisions`,
  ].map((text) => text && h("a", { href: freshLink("duplicates") }, text));
}

function includedLine() {
  const shown = store.facets.get("f.decision")?.filter(store.order, "include").length ?? 0;
  const hidden = store.review.summary.included - shown;
  const line = { filter: { "f.decision": "include" }, words: "included", shown, hidden };
  return !store.review.typicalOnly && shown + hidden && flagLine(line);
}

function flow() {
  const { found, sources, duplicates, analysed, flags, placed, unplaced, hidden } =
    store.review.summary;
  const parts = store.review.hasThemes
    ? counted(store.themes.length, "theme")
    : store.clusters.length && counted(store.clusters.length, "disease cluster");
  return h(
    "ol.flow",
    { "aria-label": "Record counts" },
    step(
      found,
      "records found",
      ...sources
        .slice(0, FIRST_SOURCES)
        .map(([name, records]) => [h("span", { title: name }, name), ` ${number(records)}`]),
      sources.length > FIRST_SOURCES &&
        h("a", { href: freshLink("methods") }, `all ${number(sources.length)} sources`),
    ),
    step(duplicates, "duplicates removed", ...duplicateLines()),
    step(analysed, "papers analysed", ...flags.map(flagLine), includedLine()),
    parts &&
      step(
        placed,
        `in ${parts}`,
        unplaced && leadsTo(freshLink("unplaced"), unplaced, "unplaced"),
        hidden && h("a", { href: freshLink("themes") }, `${number(hidden)} in hidden themes`),
      ),
  );
}

export function summary() {
  const { subject, searched, date, updated, overview, abstractsLeftOut } = store.review.summary;
  const notes = [...store.review.summary.notes];
  if (abstractsLeftOut)
    notes.push(
      `To stay quick, this page leaves out the abstracts of ${counted(abstractsLeftOut, "paper")}, the least typical of the largest themes. The app has them all: pubthemes open.`,
    );
  return [
    h(
      "div.masthead",
      h(
        "div.subject",
        h("p.eyebrow", searched ? "PubMed search" : "Literature report"),
        h(subject.length > LONG_SUBJECT ? "h1.long" : "h1", { tabindex: -1 }, subject),
        overview && h("p.about", `${overview}.`),
        h("p.muted", `Analysed on ${date}`, updated && `, updated on ${updated}`),
      ),
      flow(),
    ),
    notes.length &&
      h(
        "ul.notes",
        notes.map((note) => h("li", note)),
      ),
  ];
}
