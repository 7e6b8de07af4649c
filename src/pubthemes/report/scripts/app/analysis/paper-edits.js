// What can be done to one paper, to a list of papers, and to a pair of duplicates.
import { exportDialog } from "#app/analysis/exports.js";
import { edit, editDialog } from "#app/analysis/saving.js";
import { nearestFirst, partOption, whereMade } from "#app/analysis/theme-edits.js";
import { analyse, freeName, nameField } from "#app/home/new-analysis.js";
import { steeringInput } from "#app/inputs/steering.js";
import { about, analysisName, ask } from "#app/server.js";
import { action, field, menu, picker, textBox } from "#app/ui/controls.js";
import { formDialog } from "#app/ui/dialog.js";
import { here } from "#shell/address.js";
import { addToSlot } from "#shell/slots.js";
import { partWith, store } from "#store/store.js";
import { choice, h } from "#ui/dom.js";
import { capitalised, counted } from "#ui/format.js";

const SEVERAL = ["species", "age_group", "genes"];
const MOST_SUGGESTIONS = 200;

const idsOf = (papers) => papers.map((paper) => paper.id);
const decisionOf = (paper) => store.facets.get("f.decision")?.valuesOf(paper)[0]?.id;

/** Outside the queue, a decision does not count towards the stopping test. */
export const decision = (papers, included) => ({
  command: "Decide",
  papers,
  included,
  ranked: false,
});

function move(papers) {
  const [first] = papers;
  const near = papers.length > 1 ? [] : first.secondary.map((id) => partWith("theme", id));
  const wouldMove = (theme) => papers.some((paper) => paper.theme !== theme || paper.hidden);
  const together = first.theme && papers.every((paper) => paper.theme === first.theme);
  const rest = together ? nearestFirst(first.theme) : store.themes;
  const themes = [...new Set([...near.filter(Boolean), ...rest])].filter(wouldMove);
  const none = { value: "unplaced", text: "unplaced no theme", label: "No theme (unplaced)" };
  const chosen = picker("Theme", [...themes.map(partOption), ...(wouldMove() ? [none] : [])]);
  editDialog({
    title: `Move ${counted(papers.length, "paper")}`,
    about: papers.length === 1 && first.label,
    fields: chosen.node,
    verb: "Move",
    command() {
      const [to] = chosen.picked();
      if (!to) throw new Error("Choose a theme.");
      return { command: "Move", papers: idsOf(papers), to };
    },
  });
}

function decideAll(papers, included) {
  const verb = included ? "Include" : "Exclude";
  const other = included ? "exclude" : "include";
  const overruled = papers.filter((paper) => decisionOf(paper) === other).length;
  editDialog({
    title: `${verb} ${counted(papers.length, "paper")}`,
    about: [
      "This is one edit, which Undo takes back. ",
      overruled && `It overrules your decision on ${counted(overruled, "paper")}.`,
    ],
    verb,
    command: () => decision(idsOf(papers), included),
  });
}

export async function analyseAfresh(selection, count, words) {
  const taken = await ask("analyses").catch(() => []);
  const name = textBox({ name: "name", value: freeName(words, taken), required: true });
  const steering = steeringInput();
  formDialog({
    title: `Analyse ${counted(count, "paper")} afresh`,
    about:
      "They get themes of their own, in a new analysis that keeps your decisions and corrections. This one stays as it is.",
    fields: [nameField(name), steering.node],
    verb: "Find the themes",
    submit: () =>
      analyse({
        name: name.value.trim(),
        source: analysisName,
        selection,
        steering: steering.value(),
      }),
  });
}

function findThemes() {
  editDialog({
    title: "Look for themes among the unplaced papers",
    about: "All the unplaced papers are searched. The other themes stay as they are.",
    verb: "Look for themes",
    command: () => ({ command: "Split", id: "unplaced" }),
    next: whereMade,
  });
}

function valueControl(facet, now) {
  if (facet.key === "design") {
    const names = about.facetValues.design.map((name) => [name, capitalised(name)]);
    const control = choice({}, [["", "Unknown"], ...names], now, () => {});
    return [control, field(facet.title, control)];
  }
  const control = textBox({ value: now, list: "facet-values" });
  const names = about.facetValues[facet.key] ?? facet.values.map((value) => value.name);
  const offered = facet.numbers ? [] : names.slice(0, MOST_SUGGESTIONS);
  const list = h(
    "datalist",
    { id: "facet-values" },
    offered.map((name) => new Option(name)),
  );
  const hint = SEVERAL.includes(facet.key) ? "Put commas between several. " : "";
  return [control, [field(facet.title, control, `${hint}Leave it empty for unknown.`), list]];
}

function correct(paper, facet) {
  const names = facet.valuesOf(paper).map((value) => value.name);
  const now = String(facet.numbers ? (facet.numbers[paper.row] ?? "") : names.join(", "));
  const [control, fields] = valueControl(facet, now);
  editDialog({
    title: `Correct the ${facet.title.toLowerCase()}`,
    about: paper.label,
    fields,
    verb: "Save",
    command: () => ({
      command: "Correct",
      paper: paper.id,
      facet: facet.key,
      value: control.value,
    }),
  });
}

function paperControls({ paper }) {
  const decide = (text, id) =>
    action(`button.small.${id}`, text, () => edit(decision([paper.id], id === "include")), {
      "aria-pressed": String(decisionOf(paper) === id),
    });
  return [
    here().view !== "screen" && [decide("Include", "include"), decide("Exclude", "exclude")],
    store.themes.length && action("button.small", "Move…", () => move([paper])),
  ];
}

function listControls({ papers, name }) {
  const selection = () => ({ papers: idsOf(papers) });
  return [
    here().view === "unplaced" &&
      store.review.hasThemes &&
      action("button", "Look for themes…", findThemes),
    menu(papers.length > 1 ? "With all of these" : "With this paper", [
      ["Analyse afresh…", () => analyseAfresh(selection(), papers.length, name)],
      store.themes.length && ["Move to a theme…", () => move(papers)],
      ["Include…", () => decideAll(papers, true)],
      ["Exclude…", () => decideAll(papers, false)],
      ["More exports…", () => exportDialog(selection(), papers.length)],
    ]),
  ];
}

function pairControls({ pair: { status, kept, duplicate } }) {
  const does = (text, command) => action("button", text, () => edit(command));
  if (status === "merged") return does("Take apart", { command: "Separate", paper: kept });
  return [
    does("Same paper", { command: "MergePapers", kept, duplicate }),
    does("Different papers", { command: "KeepApart", paper: kept, other: duplicate }),
  ];
}

export function addPaperControls() {
  addToSlot("paper", paperControls);
  addToSlot("list", listControls);
  addToSlot("duplicate", pairControls);
  addToSlot("facet-value", ({ paper, facet }) =>
    action("button.plain", "Correct", () => correct(paper, facet), {
      "aria-label": `Correct the ${facet.title.toLowerCase()}`,
    }),
  );
}
