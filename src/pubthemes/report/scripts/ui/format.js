// Numbers as the page writes them.

export const number = new Intl.NumberFormat("en").format;
export const plural = (count, noun) => `${noun}${count === 1 ? "" : "s"}`;
export const counted = (count, noun) => `${number(count)} ${plural(count, noun)}`;
export const span = (first, last) => (first === last ? String(first) : `${first}–${last}`);
export const largest = (values) => values.reduce((most, value) => Math.max(most, value), 0);
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Only all is 100%. */
export function percent(share) {
  if (share > 0.99 && share < 1) return "99%";
  return `${(100 * share).toFixed(share && share < 0.0995 ? 1 : 0)}%`;
}
