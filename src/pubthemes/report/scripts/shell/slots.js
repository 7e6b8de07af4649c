// The places where the app adds its controls. In the offline report they stay empty.
import { h } from "#ui/dom.js";

/** Each slot, with what it hands to those who fill it. */
const makers = new Map(
  Object.keys({
    toolbar: "{ place }",
    overview: "{ selection }",
    theme: "{ theme }",
    group: "{ group }",
    "hidden-theme": "{ theme }",
    list: "{ papers, name }",
    paper: "{ paper }",
    "facet-value": "{ paper, facet }",
    duplicate: "{ pair }",
    updates: "{}",
  }).map((name) => [name, []]),
);

/** `make` is called at each rendering, and returns nodes, or nothing. */
export function addToSlot(name, make) {
  makers.get(name).push(make);
}

export function slot(name, context = {}) {
  const made = makers.get(name).map((make) => make(context));
  return made.some(Boolean) && h("span.actions", { "data-slot": name }, made);
}
