// Drawing the map's papers: a dot for each, over a tint that joins those of a theme.
import { store } from "#store/store.js";
import { largest } from "#ui/format.js";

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
    const spacing = (camera.scale * largest(camera.extent)) / Math.sqrt(store.order.length);
    this.radius = Math.min(Math.max(0.38 * spacing ** 0.65, 0.55), 5);
    this.reach = Math.min(Math.max(0.62 * spacing, 5), 19);
  }

  each(papers, visit) {
    const [[toX, toY], [width, height]] = [this.projection, this.size];
    for (const paper of papers) {
      const x = toX(paper.x);
      const y = toY(paper.y);
      if (x > 0 && y > 0 && x < width && y < height) visit(x, y);
    }
  }

  circle(x, y, radius) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    return this.pen;
  }

  dots(papers, colour, radius = this.radius) {
    this.pen.fillStyle = colour;
    // So small a square looks round, and is several times quicker to draw.
    const side = 1.8 * radius;
    const square = (x, y) => this.pen.fillRect(x - side / 2, y - side / 2, side, side);
    this.each(papers, radius < 1.7 ? square : (x, y) => this.circle(x, y, radius).fill());
  }

  /** One patch for each cell of a grid keeps the cost the same for any number of papers. */
  tint(themes, selection, colour) {
    const side = Math.max(this.reach, SMALLEST_CELL);
    // The grid moves with the map, so that nothing shimmers while it is dragged.
    const [left, top] = this.projection.map((toPixels) => toPixels(0));
    const patches = new Map();
    for (const theme of themes) {
      this.pen.fillStyle = colour ?? theme.colour;
      this.each(selection.papersOf(theme), (x, y) => {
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
  if (canvas.view === view && canvas.papers === store.order) return;
  Object.assign(canvas, { view, papers: store.order });
  new Painter(canvas, camera, sharpness).dots(store.order, FADED);
}

/** The papers of each theme in its colour, over the unplaced. */
export function themeLayers(selection) {
  return [
    { papers: selection.papers.filter((paper) => !paper.theme) },
    ...store.themes.map((theme) => ({
      papers: selection.papersOf(theme),
      colour: theme.colour,
      theme,
    })),
  ];
}

/** Draws `layers` of `{papers, colour}`, or only the `lit` ones. Returns the tint's patches. */
export function paint(canvas, camera, sharpness, { selection, layers, lit, chosen }) {
  const painter = new Painter(canvas, camera, sharpness);
  const drawn = lit ? layers.filter(lit) : layers;
  const { none } = store.review.colours;
  const themes = drawn.map((layer) => layer.theme).filter(Boolean);
  const patches = themes.length
    ? painter.tint(themes, selection)
    : painter.tint(store.themes, selection, none);
  const few = selection.papers.length < store.order.length / 20;
  const radius = Math.max(painter.radius, few ? 2.8 : 0);
  for (const { papers, colour } of drawn)
    painter.dots(papers, colour ? `${colour}e0` : `${none}90`, radius);
  if (chosen) {
    Object.assign(painter.pen, { lineWidth: 2, strokeStyle: getComputedStyle(canvas).color });
    painter.each([chosen], (x, y) => painter.circle(x, y, radius + 4).stroke());
  }
  return patches;
}
