// Bars and columns. They are plain elements, so they fit any width and follow the colour scheme.
import { count, h, hue } from "#ui/dom.js";
import { largest, number } from "#ui/format.js";
import { shortList } from "#ui/lists.js";

export const bar = (share) => h("span.bar", h("i", { style: `width:${100 * share}%` }));

/**
 * Labelled bars, from items of `{label, value, text, href, colour, extra}`. `most` is the value of
 * a full bar, and `finish` is given each new row with its position.
 */
export function bars(key, items, shown, { most, finish = (row) => row } = {}) {
  const full = most ?? largest(items.map((item) => item.value));
  const digits = `--digits:${number(Math.round(full)).length + 0.5}ch`;
  return shortList(key, "ul.bars", items, shown, (item, at) => {
    const { label, value, text, href, colour, extra } = item;
    const row = h(
      href ? "a.row" : "div.row",
      { href, style: digits },
      h("span", label, extra),
      bar(value / full),
      h("span.number", text ?? count(value)),
    );
    return finish(h("li", hue(colour), row), at);
  });
}

/** A column chart, from items of `{value, text, faint}`, with a function that labels its top. */
export function columns(items, top, axis) {
  const most = largest(items.map((item) => item.value)) || 1;
  const described = items
    .filter((item) => item.value)
    .map((item) => item.text)
    .join("; ");
  return h(
    "div.chart",
    { role: "img", "aria-label": described },
    top && h("div.chart-top", top(most)),
    h(
      "div.chart-columns",
      items.map(({ value, text, faint }) =>
        h(
          faint ? "span.faint" : "span",
          { title: text },
          value && h("i", { style: `height:${(100 * value) / most}%` }),
        ),
      ),
    ),
    axis,
  );
}
