// Making elements. Strings only ever become text nodes, so no paper's text can act as markup.
import { number, plural } from "#ui/format.js";

export const byId = (id) => document.getElementById(id);

export const afterPaint = () =>
  new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

/** `h("a.button", {href}, "Open")`. The attributes are optional; children may nest or be empty. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    // The page's security policy forbids the attribute, and allows the property.
    else if (name === "style") node.style.cssText = value;
    else if (value || value === 0) node.setAttribute(name, value);
  }
  append(node, children);
  return node;
}

export function append(node, children) {
  for (const child of children) {
    if (Array.isArray(child)) append(node, child);
    else if (child) node.append(child);
  }
}

export function fill(node, ...children) {
  node.replaceChildren();
  append(node, children);
}

export const hue = (colour) => (colour ? { style: `--hue:${colour}` } : {});
export const dot = (colour) => h("span.dot", hue(colour));
export const badge = (kind, text, title) => [" ", h(`span.badge.${kind}`, { title }, text)];
export const joined = (parts, gap) => parts.filter(Boolean).map((part, at) => [at && gap, part]);
export const card = (title, ...body) => h("section.card", h("h2", title), body);
export const empty = (text) => h("p.empty", text);
export const button = (selector, text, onclick) => h(selector, { type: "button", onclick }, text);

/** A number of papers. Within a link, it is the length of the list that the link opens. */
export function count(papers, noun) {
  return [h("data", { value: papers }, number(papers)), noun && ` ${plural(papers, noun)}`];
}

export function heading(title, about, eyebrow, controls) {
  return h(
    "header.heading",
    eyebrow && h("p.eyebrow", eyebrow),
    h("h1", { tabindex: -1 }, title),
    about && h("p", about),
    controls,
  );
}

export function outside(selector, href, text) {
  return h(selector, { href, target: "_blank", rel: "noopener noreferrer" }, text);
}

/** A menu of `[value, text]` options, which calls `chosen` with the value that is picked. */
export function choice(attributes, options, current, chosen) {
  return h(
    "select",
    { ...attributes, onchange: ({ target }) => chosen(target.value) },
    options.map(([value, text]) => new Option(text, value, false, String(value) === current)),
  );
}

/** A button that copies the text of an element. Where that is refused, the text is selected. */
export function copyButton(source) {
  const copy = button("button", "Copy", async () => {
    try {
      // biome-ignore lint/performance/useDomNodeTextContent: paragraphs must stay apart.
      await navigator.clipboard.writeText(source.innerText);
      copy.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(source);
      copy.textContent = "Selected: copy it now";
    }
    setTimeout(() => fill(copy, "Copy"), 2000);
  });
  copy.ariaLive = "polite";
  return copy;
}
