// The address says what is shown, as in #/theme/T3?q=stroke&from=2010&f.design=review&sort=newest.

/** Filters hold in every view, and go along from one to the next. */
export const isFilter = (name) =>
  ["q", "from", "to", "year", "set", "new"].includes(name) || name.startsWith("f.");

/** A paper can have several values of these, so that a second value narrows the first. */
const repeats = (name) => name === "set" || name === "new" || name.startsWith("f.");

export function here() {
  const [, view, id, query] = location.hash.match(/^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s);
  return { view, id, params: new URLSearchParams(query) };
}

/** `changes` is an object or a list of pairs. Null removes a parameter; "" means unknown. */
function address(path, params, changes = {}) {
  for (const [name, value] of Array.isArray(changes) ? changes : Object.entries(changes)) {
    if (value === null) params.delete(name);
    else if (!repeats(name)) params.set(name, value);
    else if (!params.has(name, value)) params.append(name, value);
  }
  return `#/${path}${params.size ? `?${params}` : ""}`;
}

const pathOf = ({ view, id }) => (id ? `${view}/${id}` : view);

/** The address of a view with the present filters. */
export function link(path, changes) {
  const kept = [...here().params].filter(([name]) => isFilter(name));
  return address(path, new URLSearchParams(kept), changes);
}

/** The address of a view with none of the present filters. */
export const freshLink = (path, changes) => address(path, new URLSearchParams(), changes);

/** The present address with some parameters changed. */
export function changed(changes, place = here()) {
  return address(pathOf(place), place.params, changes);
}

/** The present address without one value of a parameter. */
export function without(name, value) {
  const place = here();
  place.params.delete(name, value);
  return changed({}, place);
}

export function unfiltered() {
  return changed([...here().params.keys()].filter(isFilter).map((name) => [name, null]));
}

export const partLink = (part) => link(`${part.kind}/${part.id}`);
export const paperLink = (paper) => freshLink("papers", { paper: paper.id });
