// How a theme or a group is named wherever it appears: its link, its badges and its bar.
import { partLink } from "#shell/address.js";
import { bars } from "#ui/charts.js";
import { badge, count, dot, h } from "#ui/dom.js";
import { number } from "#ui/format.js";

const ARROWS = { growing: "↑", fading: "↓" };

export const trendBadge = (direction) => badge(direction, `${ARROWS[direction]} ${direction}`);

function trendArrow(direction) {
  const named = { role: "img", title: direction, "aria-label": direction };
  return ["\u00a0", h(`span.badge.arrow.${direction}`, named, ARROWS[direction])];
}

export const SOUNDNESS =
  "Strong, moderate or weak says how far a theme can be relied on as a grouping of these papers. It does not rate their evidence.";

export function soundnessBadge({ soundness, soundnessReason }) {
  const title = `Soundness: ${soundness}. ${soundnessReason}`;
  return soundness && badge(`soundness.${soundness}`, soundness, title);
}

export const modelBadge = ({ titleOrigin }) =>
  titleOrigin === "model" && badge("model", "AI title", "A language model wrote this title");

/** In a dense list, a `brief` trend is only an arrow. */
export function themeBadges(theme, brief) {
  const direction = theme.trend?.direction;
  return [
    modelBadge(theme),
    soundnessBadge(theme),
    direction && (brief ? trendArrow : trendBadge)(direction),
    theme.isNew && badge("new", "New", "New in the latest update"),
    !theme.isNew &&
      theme.gained &&
      badge("new.gained", `+${number(theme.gained)}`, "Its papers from the latest update"),
  ];
}

export const titleLink = (part) => h("a", { href: partLink(part) }, part.title);
export const themeLink = (theme) => [titleLink(theme), modelBadge(theme), soundnessBadge(theme)];

/** The value of a facet, which may be a theme. */
export const valueLabel = ({ name, part }) => [
  name,
  part && [modelBadge(part), soundnessBadge(part)],
];

export const groupLink = (group) => [dot(group.colour), titleLink(group), modelBadge(group)];

/** A group of one theme is shown as that theme alone, unless the user gave it a name of its own. */
export const isLone = ({ title, titleOrigin, themes: [first, second] }) =>
  !second && (first.title === title || titleOrigin !== "typed");

export function groupHeading(group, selection) {
  const theme = isLone(group) && group.themes[0];
  return h(
    "a.row",
    { href: partLink(theme || group) },
    h(
      "h3",
      dot(group.colour),
      (theme || group).title,
      theme ? themeBadges(theme, true) : modelBadge(group),
    ),
    h("span.number", count(selection.size(group))),
  );
}

export function themeBars(key, themes, selection, shown, options) {
  const items = themes.map((theme) => ({
    label: theme.title,
    value: selection.size(theme),
    href: partLink(theme),
    colour: theme.colour,
    extra: themeBadges(theme, true),
  }));
  return bars(key, items, shown, options);
}
