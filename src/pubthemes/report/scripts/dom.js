// Making elements. Strings only ever become text nodes, so no paper's text can act as markup.

export const byId = (id) => document.getElementById(id);

/** `h("a.button", {href}, "Open")`. The attributes are optional; children may nest or be empty. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (value || value === 0) node.setAttribute(name, value);
  }
  append(node, children);
  return node;
}

function append(node, children) {
  for (const child of children) {
    if (Array.isArray(child)) append(node, child);
    else if (child) node.append(child);
  }
}

export function fill(node, ...children) {
  node.replaceChildren();
  append(node, children);
}

export const number = new Intl.NumberFormat("en").format;
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share) => `${(100 * share).toFixed(share && share < 0.0995 ? 1 : 0)}%`;
export const hue = (colour) => ({ style: `--hue:${colour}` });
export const dot = (colour) => h("span.dot", hue(colour));
export const badge = (kind, text, title) => [" ", h(`span.badge.${kind}`, { title }, text)];
export const joined = (parts, gap) => parts.filter(Boolean).map((part, at) => [at && gap, part]);
export const largest = (values) => values.reduce((most, value) => Math.max(most, value), 0);
export const card = (title, ...body) => h("section.card", h("h2", title), body);
export const empty = (text) => h("p.empty", text);

export function heading(title, about, eyebrow) {
  return h(
    "header.heading",
    eyebrow && h("p.eyebrow", eyebrow),
    h("h1", { tabindex: -1 }, title),
    about && h("p", about),
  );
}

export function outside(selector, href, text) {
  return h(selector, { href, target: "_blank", rel: "noopener noreferrer" }, text);
}

/** The first `shown` items in a list, and a button that adds the others. */
export function shortList(selector, items, shown, make) {
  // A button that stands for one item takes as much room as the item.
  const first = items.length > shown + 1 ? shown : items.length;
  const list = h(selector, items.slice(0, first).map(make));
  const more = h("button.plain.more", { type: "button" }, `${number(items.length - first)} more`);
  more.onclick = () => {
    list.append(...items.slice(first).map(make));
    if (document.activeElement === more) list.children[first].querySelector("a")?.focus();
    more.remove();
  };
  return [list, first < items.length && more];
}

/** Makes a button copy the text of an element. Where that is refused, the text is selected. */
export function copies(button, source) {
  button.setAttribute("aria-live", "polite");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(source.innerText);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(source);
      button.textContent = "Selected: copy it now";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  };
  return button;
}
