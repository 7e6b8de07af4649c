// The page with no analysis open: those in the folder, the demo, and the way to a new one.
import { analyse, freeName, newAnalysisView, openWhenDone } from "#app/home/new-analysis.js";
import { about, analysisLink, ask, learnAbout } from "#app/server.js";
import { action } from "#app/ui/controls.js";
import { alarm } from "#app/ui/notices.js";
import { start } from "#shell/router.js";
import { addView, views } from "#shell/views.js";
import { h, heading } from "#ui/dom.js";
import { counted } from "#ui/format.js";

const DEMO = "pubthemes-demo";
const when = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

function analysisItem({ name, title, papers, themes, edits, updates, changed, problem }) {
  const facts = Object.entries({ paper: papers, theme: themes, edit: edits, update: updates })
    .filter(([, number]) => number)
    .map(([noun, number]) => counted(number, noun));
  if (problem) return h("li", h("div", h("h3", title), h("p.problem", problem)));
  return h(
    "li",
    h(
      "a",
      { href: analysisLink(name) },
      h("h3", title),
      h("p.muted", facts.join(" · ")),
      h("p.hint", `Changed ${when.format(changed * 1000)}`),
    ),
  );
}

function homeView(analyses) {
  const hasDemo = analyses.some(({ name, problem }) => name === DEMO && !problem);
  const demo = async () => {
    if (hasDemo) return location.assign(analysisLink(DEMO));
    await analyse({ name: freeName(DEMO, analyses), demo: true }).catch((error) =>
      alarm(error.message),
    );
  };
  return h(
    "div.narrow",
    heading(
      "See what a literature is about",
      "pubthemes sorts the papers of a search into titled themes, which you can read, correct, screen and export. Your files stay on this computer.",
    ),
    h(
      "div.starts",
      h(
        "section.card",
        h("h2", "Your own search"),
        h("p.muted", "Drop in exports from any database, or type a PubMed query."),
        h("a.button.primary", { href: "#/new" }, "New analysis"),
      ),
      h(
        "section.card",
        h("h2", "An example"),
        h("p.muted", "Some 1,200 real papers on COVID-19. It needs no network."),
        action("button", hasDemo ? "Open the demo" : "Try the demo", demo),
      ),
    ),
    h(
      "section.card.section",
      h("header", h("h2", "Your analyses"), h("span.hint.path", about.folder)),
      analyses.length
        ? h("ul.analyses", analyses.map(analysisItem))
        : h("p.empty", "There are none in this folder yet."),
    ),
  );
}

export async function openHome() {
  const failed = (error) => {
    alarm(error.message);
    return [[]];
  };
  const [analyses] = await Promise.all([ask("analyses"), learnAbout()]).catch(failed);
  // The report's views all need an analysis, and one of them has the address of this page.
  views.length = 0;
  addView("", { standalone: true, tab: "Analyses", make: () => homeView(analyses) });
  addView("new", { standalone: true, tab: "New analysis", make: newAnalysisView(analyses) });
  await start();
  // The page was reloaded, or opened anew, while papers were being analysed.
  if (about.task) await openWhenDone(about.task).catch(failed);
}
