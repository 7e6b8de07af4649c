// Lists that start short. How far each was opened is remembered under its `key`.
import { recall, remember } from "#shell/memory.js";
import { button, h } from "#ui/dom.js";
import { number } from "#ui/format.js";

/**
 * A list and the button that lengthens it by `step` items. The button's `showAll` is for printing.
 * `make` is given an item and its position.
 */
export function growingList(key, { list, more, items, first, step, make, label }) {
  const showUpTo = (end) => {
    for (let at = list.children.length; at < Math.min(end, items.length); at++)
      list.append(make(items[at], at));
    more.hidden = end >= items.length;
    more.textContent = label(items.length - list.children.length);
  };
  more.showAll = () => showUpTo(items.length);
  more.onclick = () => {
    const next = list.children.length;
    showUpTo(next + step);
    remember(key, list.children.length);
    list.children[next].tabIndex = -1;
    list.children[next].focus({ preventScroll: true });
  };
  showUpTo(Math.max(recall(key) ?? 0, first));
  return [list, !more.hidden && more];
}

/** The first `shown` items in a list, and a button that adds the others. */
export function shortList(key, selector, items, shown, make) {
  return growingList(key, {
    list: h(selector),
    more: button("button.plain.more"),
    items,
    // A button that stands for one item takes as much room as the item.
    first: items.length > shown + 1 ? shown : items.length,
    step: items.length,
    make,
    label: (left) => `${number(left)} more`,
  });
}
