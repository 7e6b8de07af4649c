// The address holds the whole state, as in #/theme/T3?q=stroke&from=2010.

export const FILTERS = ["q", "from", "to", "type"];

export function here() {
  const [, view, id, query] = location.hash.match(/^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/);
  return { view, id, params: new URLSearchParams(query) };
}

function address(path, params) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value));
  return `#/${path}${query.size ? `?${query}` : ""}`;
}

/** The address of another view. The search and the filters go along, unless `extra` sets them. */
export function link(path, extra) {
  const kept = [...here().params].filter(([name]) => FILTERS.includes(name));
  return address(path, { ...Object.fromEntries(kept), ...extra });
}

/** The present address with some parameters changed. An empty value removes one. */
export function changed(extra) {
  const { view, id, params } = here();
  return address(id ? `${view}/${id}` : view, { ...Object.fromEntries(params), ...extra });
}

export const NO_FILTERS = Object.fromEntries(FILTERS.map((name) => [name, ""]));
