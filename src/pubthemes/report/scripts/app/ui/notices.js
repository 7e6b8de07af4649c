// What the page tells of a change: that it was saved or was not, and any notes from a task.
import { action, noteList } from "#app/ui/controls.js";
import { ifStorageWorks } from "#shell/memory.js";
import { fill, h } from "#ui/dom.js";

const SHOWN_MS = 6000;
const STORED = "pubthemes:notes";
const region = h("div.notices", { "aria-live": "polite" });
document.body.append(region);
let timer;

export function clearNotice() {
  clearTimeout(timer);
  fill(region);
}

export function tell(text) {
  clearNotice();
  fill(region, h("p.notice", text));
  timer = setTimeout(clearNotice, SHOWN_MS);
}

/** It stays until it is dismissed, or a later change is saved. */
export function alarm(text) {
  clearNotice();
  const dismiss = action("button.plain", "Dismiss", clearNotice);
  fill(region, h("p.notice.failed", { role: "alert" }, h("span", text), dismiss));
}

/** Keeps a task's notes for `showNotes`, which may be called on another page. */
export function leaveNotes(notes) {
  ifStorageWorks(() => sessionStorage.setItem(STORED, JSON.stringify(notes)));
}

/** Puts them above the overview and the updates, until they are dismissed. */
export function showNotes() {
  const notes = ifStorageWorks(() => JSON.parse(sessionStorage.getItem(STORED)));
  leaveNotes([]);
  if (!notes?.length) return;
  const dismiss = action("button.plain", "Dismiss", () => box.remove());
  const box = h("div.task-notes", { role: "status" }, noteList(notes), dismiss);
  document.querySelector("main").prepend(box);
}
