// Adding later papers, from files or by running the saved query again.
import { quietly, showSaved } from "#app/analysis/saving.js";
import { session } from "#app/analysis/session.js";
import { fileInput } from "#app/inputs/files.js";
import { limitField } from "#app/inputs/query.js";
import { ask } from "#app/server.js";
import { numberBox, numberIn } from "#app/ui/controls.js";
import { formDialog } from "#app/ui/dialog.js";
import { showNotes, tell } from "#app/ui/notices.js";
import { follow } from "#app/ui/progress.js";
import { freshLink } from "#shell/address.js";
import { h } from "#ui/dom.js";
import { counted } from "#ui/format.js";

export function addPapers() {
  const { query, limit: earlier } = session.state;
  const limit = numberBox({ min: 1 });
  const again = h(
    "div.stack",
    h("p", "With no file, the saved query is run again: ", h("code", query)),
    limitField(limit, earlier),
  );
  const files = fileInput(() => {
    again.hidden = files.names().length > 0;
  });
  formDialog({
    title: "Add papers",
    about:
      "New papers join the present themes or form new ones. Earlier papers, titles and edits stay. An update cannot be undone.",
    fields: [files.node, query && again],
    verb: "Add papers",
    async submit(close) {
      const inputs = await files.value();
      if (!inputs.files.length && !query) throw new Error("Add a file.");
      const asked = inputs.files.length ? inputs : { limit: numberIn(limit) };
      const task = await follow(await ask("update", asked));
      if (!task) return;
      showNotes();
      const next = () => freshLink("updates");
      if (task.done) return quietly(showSaved(task.done, { next, close }));
      close();
      const nothing = `Nothing is new in ${counted(task.offered, "paper")}, so nothing was changed.`;
      tell([nothing, ...task.notes].join(" "));
    },
  });
}
