// What each update of a living review changed.
import { bars } from "./charts.js";
import { divide, papers, sets, themes, updates } from "./data.js";
import { card, counted, h, heading, number, shortList } from "./dom.js";
import { paperTitle } from "./paper.js";
import { link } from "./route.js";
import { bySize } from "./selection.js";

const EARLIER_PAPERS = {
  retracted: "retracted",
  deleted: "deleted from PubMed",
  abstract: "given an abstract",
  revised: "revised in other ways",
};

export function updateSummary(update) {
  const changes = [
    `${counted(update.counts.added, "paper")} added`,
    update.newThemes.length && counted(update.newThemes.length, "new theme"),
    ...Object.entries(EARLIER_PAPERS).map(
      ([kind, words]) =>
        update.counts[kind] && `${counted(update.counts[kind], "earlier paper")} ${words}`,
    ),
  ];
  return [h("b", `Update of ${update.date}: `), `${changes.filter(Boolean).join(", ")}.`];
}

function updateSection(update, position, selection) {
  const setOf = (kind) => `${kind}-${position}`;
  const rowsOf = (kind) => selection.rows.filter((row) => sets.get(setOf(kind)).has(row));
  const added = rowsOf("added");
  const gained = divide(added, papers.theme, themes);
  const gains = (title, chosen, href) => {
    const items = bySize(themes.filter(chosen), (theme) => gained[theme.index].length).map(
      (theme) => {
        const value = gained[theme.index].length;
        return {
          label: theme.title,
          value,
          text: `+${number(value)}`,
          colour: theme.colour,
          href: href(theme),
        };
      },
    );
    return items.length && card(title, bars(items, 10));
  };
  const earlier = Object.entries(EARLIER_PAPERS).map(([kind, words]) => {
    const rows = rowsOf(kind);
    return (
      rows.length &&
      card(
        `Earlier papers ${words}`,
        shortList("ul.titles", rows, 5, (row) =>
          h("li", h("a", { href: link("papers", { paper: papers.id[row] }) }, paperTitle(row))),
        ),
      )
    );
  });
  const isNew = (theme) => update.newThemes.includes(theme.id);
  return h(
    "section.section",
    h(
      "p.banner",
      updateSummary(update),
      added.length &&
        h("a", { href: link("papers", { set: setOf("added") }) }, "See the new papers"),
    ),
    h(
      "div.tiles.broad",
      gains("New themes", isNew, (theme) => link(`theme/${theme.id}`)),
      gains(
        "Themes that grew",
        (theme) => !isNew(theme),
        (theme) => link("papers", { set: setOf("added"), theme: theme.id }),
      ),
      earlier,
    ),
  );
}

export function updatesView({ selection }) {
  return (
    updates.length && [
      heading(
        "Updates",
        "What changed each time that papers were added, latest first. Earlier papers keep their themes.",
      ),
      updates.map((update, index) => updateSection(update, index + 1, selection)).reverse(),
    ]
  );
}
