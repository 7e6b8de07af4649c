// The tables of pubthemes/searching/rules.toml. Each module here is the twin of one in that package.

/** A search that cannot be understood. Its message is for the reader. */
export class Problem extends Error {}

export const rules = {};

export function useTables(tables) {
  const compiled = (pairs, flags) => pairs.map(([from, to]) => [new RegExp(from, flags), to]);
  const mapOf = (table, change = (value) => value) =>
    new Map(Object.entries(table).map(([key, value]) => [key, change(value)]));
  const { patterns, tags, letters, languages, folding } = tables;
  Object.assign(rules, tables, {
    patterns: Object.fromEntries(mapOf(patterns, (pattern) => new RegExp(pattern, "i"))),
    fields: new Map(Object.keys(tags).flatMap((field) => tags[field].map((tag) => [tag, field]))),
    letters: mapOf(letters),
    languages: mapOf(languages),
    folding: {
      hyphens: folding.hyphens,
      irregular: mapOf(folding.irregular),
      notPlural: new Set(folding.notPlural),
      british: new RegExp(folding.british, "g"),
      endings: compiled(folding.endings, ""),
      spellings: compiled(folding.spellings, "g"),
    },
  });
}

const filled = (template, values) => template.replace(/\{\}/g, () => String(values.shift()));
export const problem = (name, ...values) => new Problem(filled(rules.problems[name], values));
export const note = (name, ...values) => filled(rules.notes[name], values);

/** The first few names, and how many more there are. */
export function listed(names) {
  const first = names.slice(0, rules.limits.named).join("; ");
  const more = names.length - rules.limits.named;
  return more > 0 ? note("more", first, more) : first;
}

/** Adds to the list that a map keeps for a key. */
export function file(map, key, value) {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}
