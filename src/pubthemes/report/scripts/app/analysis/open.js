// The page of one analysis: the report's views, with the app's own and its controls added.
import { addBar } from "#app/analysis/bar.js";
import { exportView } from "#app/analysis/exports.js";
import { knownView } from "#app/analysis/known.js";
import { addPaperControls } from "#app/analysis/paper-edits.js";
import { addScreeningKeys, screenView } from "#app/analysis/screening.js";
import { keepUp, load, session } from "#app/analysis/session.js";
import { addThemeControls } from "#app/analysis/theme-edits.js";
import { addPapers } from "#app/analysis/update.js";
import { analysisName, learnAbout } from "#app/server.js";
import { action, waiting } from "#app/ui/controls.js";
import { showNotes } from "#app/ui/notices.js";
import { start } from "#shell/router.js";
import { addToSlot } from "#shell/slots.js";
import { addView } from "#shell/views.js";
import { byId, fill, h, heading } from "#ui/dom.js";

function addEditing() {
  addView("screen", { make: screenView, tab: "Screen", unfiltered: true }, "methods");
  addView("known", { make: knownView, under: () => "screen", unfiltered: true });
  addScreeningKeys();
  addThemeControls();
  addPaperControls();
  addToSlot("updates", () => action("button", "Add papers…", addPapers));
}

export async function openAnalysis() {
  fill(byId("view"), waiting(`Opening ${analysisName === "." ? "the analysis" : analysisName}…`));
  try {
    await Promise.all([load(), learnAbout()]);
  } catch (error) {
    const home = h("p", h("a", { href: "/" }, "See all the analyses"));
    fill(byId("view"), heading("The analysis could not be opened", error.message), home);
    document.body.ariaBusy = false;
    return;
  }
  if (!session.state.readOnly) addEditing();
  addView("export", { make: exportView });
  addBar();
  showNotes();
  await start();
  performance.mark("usable");
  keepUp();
}
