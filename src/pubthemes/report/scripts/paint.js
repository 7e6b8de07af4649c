// Drawing the map's papers: a dot for each, over a tint that joins those of a theme.
import { data, papers, themes } from "./data.js";
import { largest } from "./dom.js";

const FADED = "#8891a030";
const TINT = 0.13;

/** Draws a selection, or only its `lit` themes. Returns the patches that make up the tint. */
export function paint(pen, camera, { selection, lit, chosen, ink }) {
  const [xs, ys] = data.layout;
  const [toX, toY] = camera.projection;
  const [width, height] = camera.size;
  const spacing = (camera.scale * largest(camera.extent)) / Math.sqrt(xs.length);
  const radius = Math.min(Math.max(0.38 * spacing ** 0.65, 0.55), 5);
  const reach = Math.min(Math.max(0.62 * spacing, 4), 19);
  const each = (rows, visit) => {
    for (const row of rows) {
      const x = toX(xs[row]);
      const y = toY(ys[row]);
      if (x > -reach && y > -reach && x < width + reach && y < height + reach) visit(x, y);
    }
  };
  const disc = (x, y, size) => {
    pen.beginPath();
    pen.arc(x, y, size, 0, 2 * Math.PI);
    pen.fill();
  };
  const dots = (rows, colour, size) => {
    pen.fillStyle = colour;
    // So small a square looks round, and is several times quicker to draw.
    const square = (x, y) => pen.fillRect(x - 0.9 * size, y - 0.9 * size, 1.8 * size, 1.8 * size);
    each(rows, size < 1.4 ? square : (x, y) => disc(x, y, size));
  };

  // One patch for each cell of a grid keeps the cost of the tint the same for any number of papers.
  const patches = new Map();
  for (const theme of lit ?? themes) {
    pen.fillStyle = theme.colour;
    each(selection.ofTheme[theme.index], (x, y) => {
      const cell = Math.floor(x / reach) * 4096 + Math.floor(y / reach);
      if (patches.has(cell)) return;
      patches.set(cell, { x, y, theme });
      disc(x, y, reach);
    });
  }
  pen.save();
  Object.assign(pen, { globalCompositeOperation: "destination-in", globalAlpha: TINT });
  pen.fillRect(0, 0, width, height);
  pen.restore();

  const { rows, ofTheme, filtered } = selection;
  if (filtered || lit) dots(data.order, FADED, radius);
  const size = filtered && rows.length < xs.length / 20 ? Math.max(radius, 2.8) : radius;
  const unplaced = lit ? [] : rows.filter((row) => papers.theme[row] < 0);
  dots(unplaced, `${data.colours.none}90`, size);
  for (const theme of lit ?? themes) dots(ofTheme[theme.index], `${theme.colour}e0`, size);
  Object.assign(pen, { lineWidth: 2, strokeStyle: ink });
  each(chosen >= 0 ? [chosen] : [], (x, y) => {
    pen.beginPath();
    pen.arc(x, y, size + 4, 0, 2 * Math.PI);
    pen.stroke();
  });
  return [...patches.values()];
}
