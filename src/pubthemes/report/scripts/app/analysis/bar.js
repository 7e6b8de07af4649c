// The strip above the tabs: which analysis this is, whether all is saved, and what acts on it all.
import { edit } from "#app/analysis/saving.js";
import { onSession, session } from "#app/analysis/session.js";
import { addPapers } from "#app/analysis/update.js";
import { action } from "#app/ui/controls.js";
import { link } from "#shell/address.js";
import { addToSlot } from "#shell/slots.js";
import { byId, fill, h } from "#ui/dom.js";

function standing() {
  const { saving, fault, lost, state } = session;
  if (saving) return ["saving", "Saving…"];
  if (fault) return ["failed", "Last change not saved"];
  if (lost) return ["failed", "Not connected"];
  return state.readOnly ? ["still", "Read-only"] : ["saved", "All changes saved"];
}

export function addBar() {
  const { title, readOnly } = session.state;
  const status = h("span.standing");
  const last = h("span.last-edit");
  const undo = action("button", "Undo", () => {
    if (session.state.lastEdit && !session.saving) edit({ command: "Undo" });
  });
  const exporting = h("a.button", "Export");
  const lost = h("p.lost", { role: "alert" });
  const bar = h(
    "div.app-bar",
    h(
      "div.toolbar-row",
      h("a.home", { href: "/" }, "Analyses"),
      h("b", title),
      status,
      h(
        "div.actions",
        readOnly ? h("span.last-edit", readOnly) : [last, undo],
        !readOnly && action("button", "Add papers", addPapers),
        exporting,
      ),
    ),
    lost,
  );
  const show = () => {
    const [kind, words] = standing();
    const { lastEdit } = session.state;
    status.dataset.kind = kind;
    fill(status, h("span", words));
    status.title = session.fault || words;
    fill(last, lastEdit);
    // A disabled button would lose the focus after the last undo.
    undo.ariaDisabled = !lastEdit;
    undo.title = lastEdit ? `Take back: ${lastEdit}` : "There is no edit to undo";
    if (lost.textContent !== session.lost) fill(lost, session.lost);
  };
  byId("skip").after(bar);
  onSession(show);
  show();
  addToSlot("toolbar", ({ place }) => {
    exporting.href = link("export");
    if (place.view === "export") exporting.ariaCurrent = "page";
    else exporting.removeAttribute("aria-current");
  });
}
