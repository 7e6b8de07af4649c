// Following a long task, stage by stage.
import { ask } from "#app/server.js";
import { action, noteList } from "#app/ui/controls.js";
import { showDialog } from "#app/ui/dialog.js";
import { leaveNotes } from "#app/ui/notices.js";
import { fill, h } from "#ui/dom.js";

const POLL_MS = 250;
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

function stageItems({ stages, share, status }) {
  const running = status === "running";
  return (stages.length ? stages : ["Starting"]).map((name, at, all) =>
    running && at === all.length - 1
      ? h(
          "li.now",
          h("span.spinner"),
          name,
          share !== null && h("progress", { value: share, "aria-label": name }),
        )
      : h("li", name),
  );
}

/** Resolves to the finished task, or to null if it was cancelled. Throws if it failed. */
export async function follow(started) {
  let task = started;
  let cancel = false;
  const [stages, notes] = [h("ol.stages"), h("div")];
  const stop = action("button", "Cancel", () => {
    cancel = true;
    fill(stop, "Cancelling…");
  });
  const dialog = showDialog(task.title, stop, h("div.stack", stages, notes));
  dialog.className = "task";
  dialog.setAttribute("closedby", "none");
  dialog.oncancel = (event) => event.preventDefault();
  let shown = "";
  try {
    for (;;) {
      // Drawing the same again would restart the spinner.
      const now = JSON.stringify([task.stages, task.status, task.notes]);
      if (now !== shown) {
        fill(stages, stageItems(task));
        fill(notes, noteList(task.notes));
      }
      shown = now;
      stages.querySelector("progress")?.setAttribute("value", task.share ?? 0);
      if (task.status !== "running") break;
      await pause(POLL_MS);
      task = await ask("task", { id: task.id, cancel });
    }
    if (task.status === "failed") throw new Error([task.error, ...task.notes].join("\n"));
    if (task.status === "cancelled") return null;
    leaveNotes(task.notes);
    return task;
  } finally {
    dialog.close();
  }
}
