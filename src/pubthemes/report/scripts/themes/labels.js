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

/** In a dense list, a `brief` trend is only an arrow. */
export function themeBadges(theme, brief) {
  const direction = theme.trend?.direction;
  return [
    direction && (brief ? trendArrow : trendBadge)(direction),
    theme.isNew && badge("new", "New", "New in the latest update"),
    !theme.isNew &&
      theme.gained &&
      badge("new.gained", `+${number(theme.gained)}`, "Its papers from the latest update"),
  ];
}

export const themeLink = (theme) => h("a", { href: partLink(theme) }, theme.title);
export const groupLink = (group) => [
  dot(group.colour),
  h("a", { href: partLink(group) }, group.title),
];

/** A group of one theme with the same title is shown as that theme alone. */
export const isLone = ({ title, themes: [first, second] }) => !second && first.title === title;

export function groupHeading(group, selection) {
  const theme = isLone(group) && group.themes[0];
  return h(
    "a.row",
    { href: partLink(theme || group) },
    h("h3", dot(group.colour), group.title, theme && themeBadges(theme, true)),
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
