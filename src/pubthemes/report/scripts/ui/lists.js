// Lists that start short. How far each was opened is remembered under its `key`.
import { recall, remember } from "#shell/memory.js";
import { afterPaint, button, h } from "#ui/dom.js";
import { number } from "#ui/format.js";

let filling = Promise.resolve();

/** Resolves when no list is still being filled. */
export const listsFilled = () => filling;

/**
 * Fills `list` up to `end` items, of which `make` is given the position: `inSight` of them now, and
 * half as many after each frame. So a keystroke is answered at once, and the next need not wait.
 */
export function fillInSteps(list, end, inSight, make) {
  const add = (some) => {
    const last = Math.min(list.children.length + some, end);
    for (let at = list.children.length; at < last; at++) list.append(make(at));
  };
  async function addTheRest() {
    while (list.children.length < end) {
      await afterPaint();
      if (!list.isConnected) return;
      add(Math.ceil(inSight / 2) || 1);
    }
  }
  add(inSight);
  filling = Promise.all([filling, addTheRest()]);
}

/**
 * A list and the button that lengthens it by `step` items. The button's `showAll` is for printing.
 * `make` is given an item and its position. While a search is typed, those `inSight` come first.
 */
export function growingList(key, { list, more, items, first, step, inSight, make, label }) {
  const showUpTo = (wanted, atOnce = wanted) => {
    const end = Math.min(wanted, items.length);
    fillInSteps(list, end, atOnce, (at) => make(items[at], at));
    more.hidden = end === items.length;
    more.textContent = label(items.length - end);
  };
  more.showAll = () => showUpTo(items.length);
  more.onclick = () => {
    const next = list.children.length;
    showUpTo(next + step);
    remember(key, list.children.length);
    list.children[next].tabIndex = -1;
    list.children[next].focus({ preventScroll: true });
  };
  const typing = inSight && document.activeElement?.name === "q" && !scrollY;
  showUpTo(Math.max(recall(key) ?? 0, first), typing ? inSight : undefined);
  return [list, !more.hidden && more];
}

/** The first `shown` items in a list, and a button that adds the others. */
export function shortList(key, selector, items, shown, make, inSight) {
  return growingList(key, {
    list: h(selector),
    more: button("button.plain.more"),
    items,
    // A button that stands for one item takes as much room as the item.
    first: items.length > shown + 1 ? shown : items.length,
    step: items.length,
    inSight,
    make,
    label: (left) => `${number(left)} more`,
  });
}
