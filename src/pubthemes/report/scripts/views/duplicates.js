// The records that may be the same paper, and those that were merged.
import { citation, flagBadges } from "#papers/citation.js";
import { paperLink } from "#shell/address.js";
import { slot } from "#shell/slots.js";
import { paperWith, store } from "#store/store.js";
import { empty, h, heading } from "#ui/dom.js";
import { capitalised, counted, number } from "#ui/format.js";
import { shortList } from "#ui/lists.js";

const FIRST_PAIRS = 20;

/** A record that was merged away is no paper now, and has only its title and source. */
function side(id, title, source) {
  const paper = paperWith(id);
  if (!paper || source !== undefined)
    return h(
      "div",
      h("h3", title || `Record ${id}`),
      h("p.hint", id, source && ` · from ${source}`),
    );
  return h(
    "div",
    h("h3", h("a", { href: paperLink(paper) }, paper.label), flagBadges(paper)),
    h("p.hint", id, " · ", citation(paper)),
  );
}

function pairItem(pair) {
  return h(
    "li",
    side(pair.kept, pair.kept_title),
    side(pair.duplicate, pair.duplicate_title, pair.status === "merged" ? pair.source : undefined),
    h(
      "p.hint.why",
      h(
        "span",
        capitalised(pair.reason),
        pair.note && h("span.caveat", ` · ${capitalised(pair.note)}`),
      ),
      slot("duplicate", { pair }),
    ),
  );
}

function section(title, about, pairs) {
  return (
    pairs.length &&
    h(
      "section.card.above",
      h("h2", title, h("span.muted", ` ${number(pairs.length)}`)),
      h("p.hint", about),
      shortList(title, "ul.pairs", pairs, FIRST_PAIRS, pairItem),
    )
  );
}

export function duplicatesView() {
  const { pairs, conflicts } = store.review.duplicates;
  const merged = pairs.filter((pair) => pair.status === "merged");
  const conflicting = new Set(conflicts);
  const left = store.review.summary.duplicates - merged.length;
  return [
    heading(
      "Duplicates",
      left > 0 &&
        `Not listed here: ${counted(left, "merged record")} of papers that this page does not hold.`,
    ),
    section(
      "Possible duplicates",
      "These may be the same paper. Both stay in the analysis until you say that they are, in the app or with pubthemes edit.",
      pairs.filter((pair) => pair.status === "possible"),
    ),
    section(
      "Conflicting decisions",
      "The records of each of these papers said both include and exclude. The paper counts as included until you decide.",
      merged.filter((pair) => conflicting.has(pair.kept)),
    ),
    section("Merged records", "The second record of each pair was folded into the first.", merged),
    !pairs.length && h("section.card", empty("No duplicates to list.")),
  ];
}
