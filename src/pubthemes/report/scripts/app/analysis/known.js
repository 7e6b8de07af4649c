// Ranking from papers that the user already knows to be relevant.
import { fileButton } from "#app/analysis/exports.js";
import { decision } from "#app/analysis/paper-edits.js";
import { edit } from "#app/analysis/saving.js";
import { dropZone } from "#app/inputs/files.js";
import { ask, upload } from "#app/server.js";
import { action, field, form, noteList, problemLine } from "#app/ui/controls.js";
import { paperItem } from "#papers/paper.js";
import { freshLink } from "#shell/address.js";
import { refresh } from "#shell/router.js";
import { paperWith } from "#store/store.js";
import { button, fill, h, heading } from "#ui/dom.js";
import { counted, number } from "#ui/format.js";
import { growingList } from "#ui/lists.js";

const PAGE = 20;

let asking;
let ranking;

function knownForm() {
  let files = [];
  const typed = h("textarea", { name: "known", rows: 4, spellcheck: "false" });
  const [chosen, problem] = [h("p.actions"), problemLine()];
  const choose = (now) => {
    files = now;
    const clear = action("button.plain", "Remove", () => choose([]));
    fill(chosen, files.length && [files.map((file) => file.name).join(", "), clear]);
  };
  const submit = async () => {
    const given = [...files, ...(typed.value.trim() ? [new File([typed.value], "The list")] : [])];
    if (!given.length) throw new Error("Name a paper, or add a file.");
    const asked = { files: await Promise.all(given.map(upload)) };
    ranking = { ...(await ask("known", asked)), asked };
    await refresh();
  };
  return form(
    "form.card.stack",
    problem,
    submit,
    field("Known papers", typed, "PMIDs or DOIs, one on each line."),
    dropZone("Or an export of them, which helps even if this set lacks them.", (more) =>
      choose([...files, ...more]),
    ),
    chosen,
    problem,
    h("div.actions", h("button.primary", "Rank the papers")),
  );
}

function rankedCard({ ranked, held, notes, asked }) {
  const begin = () => edit(decision(held, true), () => freshLink("screen"));
  return h(
    "section.card",
    h(
      "header",
      h("h2", `${counted(ranked.length, "undecided paper")}, likeliest first`),
      h(
        "div.actions",
        held.length &&
          action("button.primary", `Include the ${number(held.length)} known, and screen`, begin),
        fileButton("CSV", "the ranking", "ranking", () => asked),
      ),
    ),
    noteList(notes),
    growingList("ranked", {
      list: h("div.papers"),
      more: button("button.next"),
      items: ranked.map(paperWith).filter(Boolean),
      first: PAGE,
      step: PAGE,
      make: (paper, at) => paperItem(paper, null, { position: at + 1 }),
      label: (left) => `Show more papers (${number(left)} left)`,
    }),
  );
}

export function knownView() {
  asking ??= knownForm();
  return h(
    "div.narrow",
    heading(
      "Rank from known papers",
      "Name a few papers that belong in your review, and see which others are most like them. This changes nothing until you include them.",
      h("a", { href: freshLink("screen") }, "Screen"),
    ),
    h("div.stack", asking, ranking && rankedCard(ranking)),
  );
}
