// The map: a dot for each paper on a canvas, under the titles of the themes as links.
import { Camera, steer } from "./camera.js";
import { data, groups, papers, themes } from "./data.js";
import { dot, fill, h, largest } from "./dom.js";
import { placeLabels } from "./labels.js";
import { paint, paintBackdrop } from "./paint.js";
import { paperTitle } from "./paper.js";
import { link } from "./route.js";
import { bySize } from "./selection.js";

const CONTROLS = { width: 52, height: 120 };
/** Square pixels that each theme in sight needs for titles to be of use. */
const LEAST_AREA = 4000;

export class PaperMap {
  constructor({ ownsWheel }) {
    [this.xs, this.ys] = data.layout;
    this.camera = new Camera(data.layout.map(largest));
    this.canvas = h("canvas", {
      tabindex: 0,
      role: "application",
      "aria-label": "Map of the papers. Arrow keys move it; plus and minus zoom.",
    });
    this.backdrop = h("canvas", { "aria-hidden": "true" });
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
      this.backdrop,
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
    new ResizeObserver(() => {
      const size = [this.node.clientWidth, this.node.clientHeight];
      if (String(size) !== String(this.camera.size)) this.draw();
    }).observe(this.node);
    matchMedia("print").addEventListener("change", () => this.draw());
  }

  /** Shows a selection, with a ring round the paper in row `chosen`. */
  show(selection, chosen) {
    Object.assign(this, { selection, chosen });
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
    if (!this.node.clientWidth) return;
    this.camera.size = [this.node.clientWidth, this.node.clientHeight];
    const sharpness = Math.max(devicePixelRatio, matchMedia("print").matches ? 3 : 1);
    this.backdrop.hidden = !this.selection.filtered && !this.lit;
    if (!this.backdrop.hidden) paintBackdrop(this.backdrop, this.camera, sharpness);
    this.label(paint(this.canvas, this.camera, sharpness, this));
  }

  /** Themes are labelled, or their groups while too many themes are in sight to tell apart. */
  label(patches) {
    const [width, height] = this.camera.size;
    const [toX, toY] = this.camera.projection;
    const inSight = new Set(patches.map((patch) => patch.theme)).size;
    const kind = groups.length > 2 && inSight * LEAST_AREA > width * height ? "group" : "theme";
    const patchesOf = Map.groupBy(patches, ({ theme }) => (kind === "group" ? theme.group : theme));
    const obstacles = [{ ...CONTROLS, x: width - CONTROLS.width / 2, y: CONTROLS.height / 2 }];
    if (this.chosen >= 0) {
      obstacles.push({
        x: toX(this.xs[this.chosen]),
        y: toY(this.ys[this.chosen]),
        width: 12,
        height: 12,
      });
    }
    const parts = bySize([...patchesOf.keys()], this.selection[`${kind}Size`]);
    const links = placeLabels(parts, patchesOf, this.camera.size, obstacles).map(
      ({ part, text, x, y }) => {
        const style = `left:${x}px;top:${y}px;--hue:${part.colour}`;
        const href = link(`${kind}/${part.id}`);
        return h(
          "a",
          { href, style, title: part.title, draggable: "false" },
          h("span", h("b", text)),
        );
      },
    );
    fill(this.labels, links);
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
