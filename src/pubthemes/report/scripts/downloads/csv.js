// CSV as the command writes it, to the byte.

const CONTROL = /(?![\t\n\r])\p{Cc}/gu;
/** Spreadsheets skip leading space, and some read the full-width signs as formulas too. */
const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

/** Text that a spreadsheet would run is led by an apostrophe. */
export function inert(text) {
  const plain = text.replace(CONTROL, " ");
  return FORMULA.test(plain) ? `'${plain}` : plain;
}

const quoted = (text) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** `lines` are lists of cells that are inert already. Excel knows UTF-8 by the byte-order mark. */
export function csvFile(lines) {
  const text = lines.map((cells) => `${cells.map(quoted).join(",")}\r\n`);
  return new Blob(["\ufeff", ...text], { type: "text/csv" });
}
