// The app's buttons, fields and menus.
import { fill, h } from "#ui/dom.js";

/** The second click of a double click may land on what the first one brought up. */
export const isRepeat = (event) => event.detail > 1;

/** A button that a double click presses once. */
export function action(selector, text, run, attributes = {}) {
  const onclick = (event) => isRepeat(event) || run(event);
  return h(selector, { type: "button", onclick, ...attributes }, text);
}

export const field = (label, control, hint) =>
  h("label.field", h("span.name", label), control, hint && h("span.hint", hint));

export const textBox = (attributes) =>
  h("input", { type: "text", autocomplete: "off", ...attributes });

export const numberBox = (attributes) => h("input", { type: "number", step: 1, ...attributes });

/** Null if the box is empty. */
export const numberIn = (box) => (box.value ? Number(box.value) : null);

/** Where a form says what went wrong. */
export const problemLine = () => h("p.fault", { role: "alert" });

export const noteList = (notes) =>
  notes.length &&
  h(
    "ul.notes",
    notes.map((note) => h("li", note)),
  );

export const waiting = (text) => h("p.waiting", { role: "status" }, h("span.spinner"), text);

/**
 * A form that calls `submit`, and ignores its buttons until that is over. A failure's message goes
 * to `problem`, and all that was entered stays.
 */
export function form(selector, problem, submit, ...children) {
  const onclick = (event) => {
    if (isRepeat(event) && event.target.closest("button")) event.preventDefault();
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (node.ariaBusy) return;
    node.ariaBusy = true;
    fill(problem);
    try {
      await submit();
    } catch (error) {
      fill(problem, error.message);
      problem.scrollIntoView({ block: "nearest" });
    }
    node.ariaBusy = null;
  };
  const node = h(selector, { onclick, onsubmit }, children);
  return node;
}

/** A button that opens a list of `[text, run]` items. */
export function menu(text, items) {
  const list = h(
    "div.menu",
    { popover: "auto" },
    items.filter(Boolean).map(([label, run]) =>
      action("button", label, () => {
        list.hidePopover();
        opener.focus();
        run();
      }),
    ),
  );
  const opener = h("button.opens", { type: "button" }, text);
  opener.popoverTargetElement = list;
  list.addEventListener("beforetoggle", () => {
    const { left, bottom } = opener.getBoundingClientRect();
    list.style.setProperty("--left", `${left}px`);
    list.style.setProperty("--top", `${bottom + scrollY}px`);
  });
  return [opener, list];
}

/** Options of `{ value, label, text, aside }`, narrowed by typing part of their `text`. */
export function picker(name, options, { several = false } = {}) {
  const type = several ? "checkbox" : "radio";
  const rows = options.map(({ value, label, aside }) =>
    h("label", h("input", { type, name: "picked", value }), h("span", label), h("small", aside)),
  );
  const oninput = ({ target }) => {
    const typed = target.value.trim().toLowerCase();
    for (const [at, row] of rows.entries())
      row.hidden = !(options[at].text.toLowerCase().includes(typed) || row.control.checked);
  };
  const finder = { type: "search", placeholder: "Type to find", "aria-label": `Find ${name}` };
  const node = h(
    "fieldset.picker",
    h("legend.name", name),
    options.length > 7 && h("input", { ...finder, oninput }),
    h("div", rows),
  );
  const picked = () => [...node.querySelectorAll(":checked")].map((box) => box.value);
  return { node, picked };
}
