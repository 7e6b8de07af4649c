// What each update of a living review changed.
import { freshLink, link, paperLink } from "#shell/address.js";
import { slot } from "#shell/slots.js";
import { store } from "#store/store.js";
import { valueLabel } from "#themes/labels.js";
import { bars } from "#ui/charts.js";
import { card, count, h, heading, joined } from "#ui/dom.js";
import { counted, number } from "#ui/format.js";
import { shortList } from "#ui/lists.js";

/** Each count is of the papers that the page shows, and the hidden ones are named beside it. */
function changeCount({ flag, noun, words, shown, hidden }) {
  const listed = [count(shown, noun), ` ${words}`];
  return [
    shown ? h("a", { href: freshLink("papers", { set: flag }) }, listed) : listed,
    hidden && ` (and ${number(hidden)} in hidden themes)`,
  ];
}

export function updateSummary({ date, added, newThemes, earlier }) {
  const changes = [
    changeCount(added),
    newThemes.length && counted(newThemes.length, "new theme"),
    ...earlier.map(changeCount),
  ];
  return [h("b", `Update of ${date}: `), joined(changes, ", "), "."];
}

function gainsCard(title, tally, flag) {
  const items = tally.map(({ value, count: gained }) => ({
    label: valueLabel(value),
    value: gained,
    text: ["+", count(gained)],
    colour: value.colour,
    href: link("papers", { set: flag, theme: value.id }),
  }));
  return items.length && card(title, bars(`${title} ${flag}`, items, 10));
}

function updateSection(update, selection) {
  const flagged = ({ flag }) => store.facets.get("set").filter(selection.papers, flag);
  const gains = store.facets.get("theme").tally(flagged(update.added));
  gains.sort((a, b) => b.count - a.count);
  const isNew = ({ value }) => update.newThemes.includes(value.id);
  const earlier = update.earlier.map((change) => {
    const papers = flagged(change);
    const item = (paper) => h("li", h("a", { href: paperLink(paper) }, paper.label));
    return (
      papers.length &&
      card(`Earlier papers ${change.words}`, shortList(change.flag, "ul.titles", papers, 5, item))
    );
  });
  return h(
    "section.section",
    h("p.banner", updateSummary(update)),
    h(
      "div.tiles.broad",
      gainsCard("New themes", gains.filter(isNew), update.added.flag),
      gainsCard(
        "Themes that grew",
        gains.filter((gain) => !isNew(gain)),
        update.added.flag,
      ),
      earlier,
    ),
  );
}

export function updatesView({ selection }) {
  const { updates } = store.review;
  return (
    updates.length && [
      heading(
        "Updates",
        "What changed each time that papers were added, latest first. Earlier papers keep their themes.",
        null,
        slot("updates"),
      ),
      updates.map((update) => updateSection(update, selection)).reverse(),
    ]
  );
}
