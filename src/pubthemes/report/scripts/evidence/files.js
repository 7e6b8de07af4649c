// The evidence map as a table and as a figure.
import { csvFile, inert } from "#downloads/csv.js";
import { crossCount, designs, segments, strength } from "#evidence/cells.js";
import { largest, number } from "#ui/format.js";

/** The command refuses more too. */
const MOST_CELLS = 2_000_000;

const keyOf = (facet) => (facet.key === "cluster" ? "disease_cluster" : facet.key);
const hasTitles = (facet) => Boolean(facet.values[0].part);

/** A value's id, and its title if the facet has titles. */
function namesOf(facet, { id, name }) {
  return hasTitles(facet) ? [id || "unplaced", id && name] : [id || "unknown"];
}

/** The command's table: every row and column, with a further line for each design that a row has. */
export function evidenceCsv({ papers, axes: [down, across], all: [rows, columns] }) {
  if (rows.length * columns.length > MOST_CELLS)
    throw new Error(`It has over ${number(MOST_CELLS)} cells. Choose fewer papers with a filter.`);
  const { cell } = crossCount(papers, [down, across], rows, columns);
  const splits = ![down.key, across.key].includes("design");
  const layers = [
    ["all", (one) => one.count],
    ...designs().map(({ id }, at) => [id || "unknown", (one) => one.byDesign[at]]),
  ];
  const lines = rows.flatMap(({ value }) => {
    const cells = columns.map((column) => cell(value, column.value));
    return layers.slice(0, splits ? undefined : 1).flatMap(([design, countOf]) => {
      const counts = cells.map((one) => (one ? countOf(one) : 0));
      const names = [...namesOf(down, value), ...(splits ? [design] : [])].map(inert);
      return design === "all" || counts.some(Boolean) ? [[...names, ...counts.map(String)]] : [];
    });
  });
  const header = [keyOf(down), hasTitles(down) && "title", splits && "design"].filter(Boolean);
  header.push(...columns.map(({ value }) => namesOf(across, value).join(" ").trim()));
  return csvFile([header.map(inert), ...lines]);
}

const FONT = "11px Arial, Helvetica, sans-serif";
const CELL = { width: 44, height: 26, gap: 2, bar: 5 };
const MARGIN = 14;
const LINE = 18;
const INK = "#171c26";

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(Infinity));
  return node;
}

/** XML has no way to write a control character. */
const text = (words, attributes) =>
  svg("text", attributes, words.toWellFormed().replace(/[\p{Cc}\ufffe\uffff]/gu, " "));

function widthOf(words) {
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = FONT;
  // Another program may set the text in a slightly wider font.
  return 1.08 * ruler.measureText(words).width;
}

function cellShapes(cell, x, y, most) {
  const [width, height] = [CELL.width - CELL.gap, CELL.height - CELL.gap];
  if (!cell) return svg("rect", { x, y, width, height, fill: "#f4f5f7" });
  const opacity = strength(cell.count, most).toFixed(2);
  return [
    svg("rect", { x, y, width, height, fill: "#7186a8", "fill-opacity": opacity }),
    text(number(cell.count), { x: x + width / 2, y: y + 14, "text-anchor": "middle" }),
    segments(cell, designs()).map(({ design, from, to }) =>
      svg("rect", {
        x: (x + from * width).toFixed(2),
        y: y + height - CELL.bar,
        width: ((to - from) * width).toFixed(2),
        height: CELL.bar,
        fill: design.colour,
      }),
    ),
  ];
}

/** The rows and columns that are on the screen, with editable text, as wide as its labels need. */
export function evidenceSvg({ shown: [rows, columns], cell, most, legend, caption }) {
  const rowLabel = ({ value: { name, part }, count }) =>
    `${name} (${number(count)}${part?.soundness ? `; ${part.soundness} theme` : ""})`;
  const left = MARGIN + largest(rows.map((row) => widthOf(rowLabel(row)))) + 8;
  const slants = columns.map((column) => widthOf(rowLabel(column)) * Math.SQRT1_2);
  const top = MARGIN + largest(slants) + 14;
  const across = (at) => left + at * CELL.width;
  const down = (at) => top + at * CELL.height;
  const notes = down(rows.length) + LINE;
  const width =
    MARGIN +
    largest([
      ...slants.map(
        (slant, at) => across(at) + CELL.width / 2 + Math.max(slant + 8, CELL.width / 2),
      ),
      ...caption.map((line) => MARGIN + widthOf(line)),
    ]);
  let [x, y] = [MARGIN, notes];
  const keys = legend.map(({ name, colour }) => {
    const room = widthOf(name) + 28;
    if (x + room > width) [x, y] = [MARGIN, y + LINE];
    x += room;
    return [
      svg("rect", { x: x - room, y: y - 9, width: 10, height: 10, fill: colour }),
      text(name, { x: x - room + 14, y }),
    ];
  });
  const height = y + LINE * caption.length + MARGIN;
  const size = { width: Math.ceil(width), height: Math.ceil(height) };
  const figure = svg(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}`, fill: INK },
    svg("rect", { ...size, fill: "#fff" }),
    svg(
      "g",
      { "font-family": "Arial, Helvetica, sans-serif", "font-size": 11 },
      columns.map((column, at) =>
        text(rowLabel(column), {
          transform: `translate(${across(at) + CELL.width / 2} ${top - 6}) rotate(-45)`,
        }),
      ),
      rows.map((row, at) => [
        text(rowLabel(row), { x: left - 8, y: down(at) + 15, "text-anchor": "end" }),
        columns.map(({ value }, on) =>
          cellShapes(cell(row.value, value), across(on), down(at), most),
        ),
      ]),
      keys,
      caption.map((line, at) => text(line, { x: MARGIN, y: y + LINE * (at + 1), fill: "#616b7b" })),
    ),
  );
  return new Blob([new XMLSerializer().serializeToString(figure)], { type: "image/svg+xml" });
}
