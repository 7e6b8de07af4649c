// The map: a dot for each paper on a canvas, under the titles of the themes as links.
import { Camera, steer } from "./camera.js";
import { data, papers, themes } from "./data.js";
import { dot, fill, h, largest } from "./dom.js";
import { placeLabels, wrapped } from "./labels.js";
import { paint } from "./paint.js";
import { paperTitle } from "./paper.js";
import { link } from "./route.js";
import { bySize } from "./selection.js";

const CONTROLS = { width: 52, height: 120 };
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

export class PaperMap {
  constructor({ ownsWheel }) {
    [this.xs, this.ys] = data.layout;
    this.camera = new Camera(data.layout.map(largest));
    this.titles = themes.map((theme) => wrapped(theme.title));
    this.canvas = h("canvas", {
      tabindex: 0,
      role: "application",
      "aria-label": "Map of the papers. Arrow keys move it; plus and minus zoom.",
    });
    this.labels = h("div.map-labels");
    this.tip = h("div.map-tip", { hidden: true });
    const control = (text, label, act) =>
      h(
        "button",
        {
          type: "button",
          "aria-label": label,
          title: label,
          onclick: () => (act(), this.redraw()),
        },
        text,
      );
    this.node = h(
      ownsWheel ? "div.map.free" : "div.map",
      this.canvas,
      this.labels,
      this.tip,
      h(
        "div.map-controls",
        control("+", "Zoom in", () => this.camera.zoomBy(1.6)),
        control("−", "Zoom out", () => this.camera.zoomBy(1 / 1.6)),
        control("↺", "Show the whole map", () => this.camera.reset()),
      ),
    );
    steer(this.node, this.canvas, this.camera, {
      ownsWheel,
      moved: () => this.redraw(),
      hovered: (pixel) => this.describe(pixel),
      clicked: (pixel) => {
        const row = this.nearest(pixel);
        if (row !== undefined) location.hash = link("map", { paper: papers.id[row] });
      },
    });
    new ResizeObserver(() => this.draw()).observe(this.node);
    matchMedia("print").addEventListener("change", () => this.draw());
  }

  /** Shows a selection, with a ring round the paper in row `chosen`. */
  show(selection, chosen) {
    Object.assign(this, { selection, chosen });
    this.anchors = bySize(
      themes,
      (theme) => selection.ofTheme[theme.index].length && selection.themeSize(theme),
    ).map((theme) => {
      const rows = selection.ofTheme[theme.index];
      const [x, y] = data.layout.map((axis) => median(rows.map((row) => axis[row])));
      return { theme, x, y, ...this.titles[theme.index] };
    });
    this.light(null);
    return this.node;
  }

  /** Fades all but some themes; null brings the others back. */
  light(lit) {
    this.lit = lit;
    this.redraw();
  }

  redraw() {
    this.tip.hidden = true;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const [width, height] = (this.camera.size = [this.node.clientWidth, this.node.clientHeight]);
    if (!width) return;
    const sharpness = Math.max(devicePixelRatio, matchMedia("print").matches ? 3 : 1);
    Object.assign(this.canvas, { width: width * sharpness, height: height * sharpness });
    const pen = this.canvas.getContext("2d");
    pen.scale(sharpness, sharpness);
    const { selection, lit, chosen } = this;
    const ink = getComputedStyle(this.node).color;
    this.label(paint(pen, this.camera, { selection, lit, chosen, ink }));
  }

  label(patches) {
    const [width] = this.camera.size;
    const [toX, toY] = this.camera.projection;
    const wanted = this.anchors
      .filter(({ theme }) => this.lit?.includes(theme) ?? true)
      .map((anchor) => ({ ...anchor, x: toX(anchor.x), y: toY(anchor.y) }));
    const obstacles = [{ ...CONTROLS, x: width - CONTROLS.width / 2, y: CONTROLS.height / 2 }];
    if (this.chosen >= 0) {
      obstacles.push({
        x: toX(this.xs[this.chosen]),
        y: toY(this.ys[this.chosen]),
        width: 12,
        height: 12,
      });
    }
    fill(
      this.labels,
      placeLabels(wanted, this.camera.size, obstacles, patches).map(({ theme, text, x, y }) =>
        h(
          "a",
          {
            href: link(`theme/${theme.id}`),
            title: theme.title,
            draggable: "false",
            style: `left:${x}px;top:${y}px;--hue:${theme.colour}`,
          },
          h("span", h("b", text)),
        ),
      ),
    );
  }

  nearest([x, y]) {
    const [toX, toY] = this.camera.projection;
    let [best, least] = [undefined, 12 ** 2];
    for (const row of this.selection.rows) {
      const distance = (toX(this.xs[row]) - x) ** 2 + (toY(this.ys[row]) - y) ** 2;
      if (distance < least) [best, least] = [row, distance];
    }
    return best;
  }

  describe(pixel) {
    const row = pixel ? this.nearest(pixel) : undefined;
    this.tip.hidden = row === undefined;
    this.canvas.classList.toggle("over", row !== undefined);
    if (row === undefined) return;
    const theme = themes[papers.theme[row]];
    fill(
      this.tip,
      h("b", paperTitle(row)),
      h(
        "p.hint",
        dot(theme?.colour ?? data.colours.none),
        theme?.title ?? "Unplaced",
        papers.year[row] && ` · ${papers.year[row]}`,
      ),
    );
    const sizes = [this.tip.offsetWidth, this.tip.offsetHeight];
    const [left, top] = pixel.map((at, axis) =>
      at + 14 + sizes[axis] > this.camera.size[axis] ? Math.max(at - 14 - sizes[axis], 0) : at + 14,
    );
    this.tip.style.translate = `${left}px ${top}px`;
  }
}
