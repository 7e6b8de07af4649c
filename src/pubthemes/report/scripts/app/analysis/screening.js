// Screening one paper at a time, likeliest first.
import { analyseAfresh } from "#app/analysis/paper-edits.js";
import { save } from "#app/analysis/saving.js";
import { load, session } from "#app/analysis/session.js";
import { ask } from "#app/server.js";
import { action, noteList, waiting } from "#app/ui/controls.js";
import { alarm, tell } from "#app/ui/notices.js";
import { paperItem } from "#papers/paper.js";
import { freshLink, here, paperLink } from "#shell/address.js";
import { refresh } from "#shell/router.js";
import { filterWords } from "#shell/status.js";
import { paperWith, partWith } from "#store/store.js";
import { bars } from "#ui/charts.js";
import { badge, card, fill, h, heading } from "#ui/dom.js";
import { number } from "#ui/format.js";

const INCLUDED = { "f.decision": "include" };

/** The server's last answer. It is shown only while its revision is the session's. */
let queue;
let fetching;

const isCurrent = () => queue?.state.revision === session.state.revision;

async function fetchQueue() {
  let reply = await ask("queue");
  while (reply.state.revision !== session.state.revision) {
    await load();
    reply = await ask("queue");
  }
  queue = reply;
  if (queue.paper) paperWith(queue.paper).details = queue.details;
}

/** If the next paper cannot be had, the decided one still goes, and the view says why. */
const showNext = () =>
  fetchQueue().finally(() => {
    scrollTo(0, 0);
    return refresh();
  });

/** A key that is pressed before the next paper shows must not decide that paper unread. */
function act(command, show) {
  if (session.saving || !isCurrent()) return;
  save(command, show, queue.state.revision).catch((error) => alarm(error.message));
}

function decide(included) {
  const id = queue?.paper;
  if (!id) return;
  act({ command: "Decide", papers: [id], included, ranked: true }, () => {
    paperWith(id).decidedSince = included ? "include" : "exclude";
    return showNext();
  });
}

function back() {
  const { canGoBack, lastEdit } = session.state;
  if (session.saving) return;
  if (canGoBack) act({ command: "Undo" }, () => load().finally(showNext));
  else if (!queue?.recent.length) tell("There is no decision to take back.");
  else
    tell(
      `Back takes back only a decision made here, and the last edit is “${lastEdit}”. Open a paper under “Latest decisions” to change it.`,
    );
}

const include = () => decide(true);
const exclude = () => decide(false);
const KEYS = new Map(Object.entries({ i: include, e: exclude, b: back }));

export function addScreeningKeys() {
  addEventListener("keydown", (event) => {
    const run = KEYS.get(event.key?.toLowerCase());
    if (!run || here().view !== "screen" || document.querySelector("dialog[open]")) return;
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (modified || event.repeat || event.target.closest("input, select, textarea")) return;
    event.preventDefault();
    run();
  });
}

function buttons() {
  const keyed = (selector, text, run, unable) =>
    action(selector, [text, h("kbd", { "aria-hidden": "true" }, text[0])], run, {
      "aria-keyshortcuts": text[0],
      "aria-disabled": unable && "true",
    });
  return h(
    "div.deciding",
    keyed("button.large", "Back", back, !session.state.canGoBack),
    queue.paper && [
      keyed("button.large.exclude", "Exclude", exclude),
      keyed("button.large.include", "Include", include),
    ],
  );
}

function progressCard({ papers, screened, included, excluded, remaining, stopping, advice }) {
  const share = (kind, count) => h(`i.${kind}`, { style: `width:${(100 * count) / papers}%` });
  const figure = (count, words, changes) =>
    h(
      "li",
      h("b", number(count)),
      count ? h("a", { href: freshLink("papers", changes) }, words) : words,
    );
  return h(
    "section.card.screened",
    h("header", h("h2", "Progress"), h("span.hint", `${number(screened)} of ${number(papers)}`)),
    h("div.meter", share("include", included), share("exclude", excluded)),
    h(
      "ul.tally",
      figure(included, "included", INCLUDED),
      figure(excluded, "excluded", { "f.decision": "exclude" }),
      figure(remaining, "left", screened ? { "f.decision": "" } : {}),
    ),
    h(stopping?.can_stop ? "p.advice.can-stop" : "p.advice", advice),
  );
}

function includedCard({ by_theme: themes, included }) {
  const items = Object.entries(themes)
    .filter(([, [count]]) => count)
    .sort(([, [a]], [, [b]]) => b - a)
    .map(([id, [count, screened]]) => {
      const theme = partWith("theme", id);
      return {
        label: theme?.title ?? (id ? `${id} (hidden)` : "In no theme"),
        value: count,
        text: `${number(count)} of ${number(screened)}`,
        colour: theme?.colour,
        href: (theme || !id) && freshLink("papers", { ...INCLUDED, theme: id }),
      };
    });
  const afresh = () =>
    analyseAfresh({ included: true }, included, `${session.state.title} included`);
  return (
    included &&
    h(
      "section.card.included",
      h("header", h("h2", "Included, by theme"), h("span.hint", "of those screened")),
      bars("included", items, 6),
      h(
        "div.actions.below",
        h("a.button", { href: freshLink("export", INCLUDED) }, "Export them"),
        action("button", "Analyse them afresh…", afresh),
      ),
    )
  );
}

function recentCard(recent) {
  const item = ([id, included]) =>
    h(
      "li",
      included ? badge("include", "Included") : badge("exclude", "Excluded"),
      h("a", { href: paperLink(paperWith(id)) }, paperWith(id).label),
    );
  return recent.length && card("Latest decisions", h("ul.titles.recent", recent.map(item)));
}

function queueNodes() {
  const { paper, notes, progress, recent } = queue;
  return h(
    "div.columns",
    h(
      "section.card.screening",
      buttons(),
      paper
        ? paperItem(paperWith(paper), null, { open: true })
        : h("p.empty", "Every paper has been screened."),
    ),
    h(
      "aside.stack",
      paper && noteList(notes),
      progressCard(progress),
      includedCard(progress),
      recentCard(recent),
    ),
  );
}

function whileFetching() {
  const body = h("section.card", waiting("Ranking the papers…"));
  fetching ??= fetchQueue().finally(() => {
    fetching = null;
  });
  fetching.then(
    () => body.isConnected && refresh(),
    (error) => fill(body, h("p.problem", error.message), action("button", "Try again", refresh)),
  );
  return body;
}

export function screenView({ params }) {
  const filtered = filterWords(params).length;
  return [
    heading("Screen", [
      "The likeliest papers come first, and the order learns from each decision. ",
      h("a", { href: freshLink("known") }, "Start from papers that you know"),
    ]),
    filtered &&
      noteList(["Your search and filters do not apply here: all the undecided papers are ranked."]),
    isCurrent() ? queueNodes() : whileFetching(),
  ];
}
