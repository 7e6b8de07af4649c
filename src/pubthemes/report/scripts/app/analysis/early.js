// A saved rename or move is put into the store at once. The server's whole review, with the
// summaries and trends that follow from it, takes as long again and then replaces this.
import { paperWith, partWith, setAnalysis, store } from "#store/store.js";

function rename({ themes, groups }, { id, title }) {
  const part = [...themes, ...groups].find((one) => one.id === id);
  Object.assign(part, { title, titleOrigin: "typed", titleSource: "" });
}

function move({ themes, placements }, { papers, to }) {
  const target = partWith("theme", to);
  for (const { row, theme, hidden } of papers.map(paperWith)) {
    if (theme === target || hidden) continue;
    if (theme) themes[theme.index].size--;
    if (target) themes[target.index].size++;
    placements.theme[row] = target?.index ?? -1;
    placements.subtheme[row] = -1;
    placements.tier[row] = target ? "moved" : "";
    placements.secondary[row] = [];
    placements.terms[row] = [];
  }
}

const CHANGES = { Rename: rename, Move: move };

/** Returns whether the command is one that can be shown early. */
export function applyEarly(command) {
  const change = CHANGES[command?.command];
  if (!change) return false;
  change(store.review, command);
  setAnalysis({ review: store.review });
  return true;
}
