// Drawing the map's papers: a dot for each, over a tint that joins those of a theme.
import { data, papers, themes } from "./data.js";
import { largest } from "./dom.js";

const FADED = "#8891a030";
const TINT = 0.13;
const SMALLEST_CELL = 7;

/** Clears a canvas, and draws on it what a camera sees. */
class Painter {
  constructor(canvas, camera, sharpness) {
    this.size = camera.size;
    this.projection = camera.projection;
    [canvas.width, canvas.height] = camera.size.map((length) => length * sharpness);
    this.pen = canvas.getContext("2d");
    this.pen.scale(sharpness, sharpness);
    const spacing = (camera.scale * largest(camera.extent)) / Math.sqrt(data.order.length);
    this.radius = Math.min(Math.max(0.38 * spacing ** 0.65, 0.55), 5);
    this.reach = Math.min(Math.max(0.62 * spacing, 5), 19);
  }

  each(rows, visit) {
    const [[xs, ys], [toX, toY], [width, height]] = [data.layout, this.projection, this.size];
    for (const row of rows) {
      const x = toX(xs[row]);
      const y = toY(ys[row]);
      if (x > 0 && y > 0 && x < width && y < height) visit(x, y);
    }
  }

  circle(x, y, radius) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    return this.pen;
  }

  dots(rows, colour, radius = this.radius) {
    this.pen.fillStyle = colour;
    // So small a square looks round, and is several times quicker to draw.
    const side = 1.8 * radius;
    const square = (x, y) => this.pen.fillRect(x - side / 2, y - side / 2, side, side);
    this.each(rows, radius < 1.7 ? square : (x, y) => this.circle(x, y, radius).fill());
  }

  /** One patch for each cell of a grid keeps the cost the same for any number of papers. */
  tint(parts, ofTheme) {
    const side = Math.max(this.reach, SMALLEST_CELL);
    // The grid moves with the map, so that nothing shimmers while it is dragged.
    const [left, top] = this.projection.map((toPixels) => toPixels(0));
    const patches = new Map();
    for (const theme of parts) {
      this.pen.fillStyle = theme.colour;
      this.each(ofTheme[theme.index], (x, y) => {
        const cell = Math.floor((x - left) / side) * 32768 + Math.floor((y - top) / side);
        if (patches.has(cell)) return;
        patches.set(cell, { x, y, theme });
        this.circle(x, y, this.reach).fill();
      });
    }
    this.pen.save();
    Object.assign(this.pen, { globalCompositeOperation: "destination-in", globalAlpha: TINT });
    this.pen.fillRect(0, 0, ...this.size);
    this.pen.restore();
    return [...patches.values()];
  }
}

/** All the papers in grey, to lie behind a selection. It is drawn again only if the view moved. */
export function paintBackdrop(canvas, camera, sharpness) {
  const view = String([camera.size, camera.centre, camera.zoom, sharpness]);
  if (canvas.dataset.view !== view) new Painter(canvas, camera, sharpness).dots(data.order, FADED);
  canvas.dataset.view = view;
}

/** Draws a selection, or only its `lit` themes. Returns the patches that make up the tint. */
export function paint(canvas, camera, sharpness, { selection, lit, chosen }) {
  const painter = new Painter(canvas, camera, sharpness);
  const { rows, ofTheme } = selection;
  const patches = painter.tint(lit ?? themes, ofTheme);
  const radius = Math.max(painter.radius, rows.length < data.order.length / 20 ? 2.8 : 0);
  const unplaced = lit ? [] : rows.filter((row) => papers.theme[row] < 0);
  painter.dots(unplaced, `${data.colours.none}90`, radius);
  for (const theme of lit ?? themes)
    painter.dots(ofTheme[theme.index], `${theme.colour}e0`, radius);
  Object.assign(painter.pen, { lineWidth: 2, strokeStyle: getComputedStyle(canvas).color });
  painter.each(chosen >= 0 ? [chosen] : [], (x, y) => painter.circle(x, y, radius + 4).stroke());
  return patches;
}
