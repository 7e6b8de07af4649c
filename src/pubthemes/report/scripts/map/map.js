// The map: a dot for each paper on a canvas, under the titles of the themes as links.
import { Camera, steer } from "#map/camera.js";
import { placeLabels } from "#map/labels.js";
import { paint, paintBackdrop, themeLayers } from "#map/paint.js";
import { changed, here, link, partLink } from "#shell/address.js";
import { recall, remember } from "#shell/memory.js";
import { bySize } from "#store/selection.js";
import { store } from "#store/store.js";
import { isLone, modelBadge, soundnessBadge } from "#themes/labels.js";
import { dot, fill, h } from "#ui/dom.js";
import { largest } from "#ui/format.js";

const CONTROLS = { width: 52, height: 120 };
/** Square pixels that each theme in sight needs for titles to be of use. */
const LEAST_AREA = 4000;
/** Milliseconds for which the map has been still. */
const PAUSE = 400;
/** Near enough to see a paper's neighbours one by one, with its theme still in sight. */
const PAPER_ZOOM = 3;

/** The line under a map. `gestures` says how it is used. */
export function mapHint(gestures) {
  const judged = store.themes.length && store.themes.every((theme) => theme.soundness);
  return h(
    "p.hint",
    `Each dot is a paper, and similar papers lie close together. ${gestures}`,
    judged && " Themes are strong unless marked.",
  );
}

export class PaperMap {
  constructor({ ownsWheel }) {
    this.camera = new Camera([1, 1]);
    this.canvas = h("canvas", {
      tabindex: 0,
      role: "application",
      "aria-label": "Map of the papers. Arrow keys move it; plus and minus zoom.",
    });
    this.backdrop = h("canvas", { "aria-hidden": "true" });
    this.labels = h("div.map-labels");
    this.tip = h("div.map-tip", { hidden: true });
    this.node = h(
      ownsWheel ? "div.map.free" : "div.map",
      this.backdrop,
      this.canvas,
      this.labels,
      this.tip,
      h(
        "div.map-controls",
        this.control("+", "Zoom in", () => this.camera.zoomBy(1.6)),
        this.control("−", "Zoom out", () => this.camera.zoomBy(1 / 1.6)),
        this.control("↺", "Show the whole map", () => this.camera.reset()),
      ),
    );
    steer(this.node, this.canvas, this.camera, {
      ownsWheel,
      moved: () => this.moved(),
      hovered: (pixel) => this.describe(pixel),
      clicked: (pixel) => this.open(this.nearest(pixel)),
    });
    new ResizeObserver(() => {
      const size = [this.node.clientWidth, this.node.clientHeight];
      if (String(size) !== String(this.camera.size)) this.draw();
    }).observe(this.node);
    matchMedia("print").addEventListener("change", () => this.draw());
  }

  control(text, label, act) {
    const onclick = () => {
      act();
      this.moved();
    };
    return h("button", { type: "button", "aria-label": label, title: label, onclick }, text);
  }

  /** Shows a selection in `layers` of one colour each, with a ring round the `chosen` paper. */
  show(selection, { chosen, layers = themeLayers(selection) } = {}) {
    const extent = store.review.layout.map(largest);
    if (String(extent) !== String(this.camera.extent)) {
      this.camera.extent = extent;
      this.camera.reset();
    }
    if (recall("camera")) this.camera.view = recall("camera");
    // A paper that was clicked on this very map is in sight already.
    else if (chosen && !(this.node.isConnected && chosen === this.chosen))
      this.camera.view = { zoom: PAPER_ZOOM, centre: [chosen.x, chosen.y] };
    Object.assign(this, { selection, chosen, layers, lit: null });
    this.moved();
    return this.node;
  }

  open(paper) {
    if (!paper) return;
    this.chosen = paper;
    const named = { paper: paper.id };
    location.hash = here().view === "map" ? changed(named) : link("map", named);
  }

  /** Fades all but the layers for which `lit` holds, while `node` is pointed at or has the focus. */
  lights(node, lit) {
    const light = (chosen) => (event) => {
      event.stopPropagation();
      if (chosen === this.lit) return;
      this.lit = chosen;
      this.redraw();
    };
    for (const type of ["pointerover", "focusin"]) node.addEventListener(type, light(lit));
    for (const type of ["pointerleave", "focusout"]) node.addEventListener(type, light(null));
    return node;
  }

  moved() {
    remember("camera", this.camera.view);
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
    const backdrop = () =>
      this.node.isConnected && paintBackdrop(this.backdrop, this.camera, sharpness);
    clearTimeout(this.pause);
    // One that is not needed yet is drawn in a pause, so that the first search need not wait.
    if (this.backdrop.hidden) this.pause = setTimeout(backdrop, PAUSE);
    else backdrop();
    this.label(paint(this.canvas, this.camera, sharpness, this));
  }

  /** Themes are labelled, or their groups while too many themes are in sight to tell apart. */
  label(patches) {
    const [width, height] = this.camera.size;
    const [toX, toY] = this.camera.projection;
    const inSight = new Set(patches.map((patch) => patch.theme)).size;
    const crowded = store.groups.length > 2 && inSight * LEAST_AREA > width * height;
    const patchesOf = Map.groupBy(patches, ({ theme }) =>
      crowded && !isLone(theme.group) ? theme.group : theme,
    );
    const obstacles = [{ ...CONTROLS, x: width - CONTROLS.width / 2, y: CONTROLS.height / 2 }];
    if (this.chosen)
      obstacles.push({ x: toX(this.chosen.x), y: toY(this.chosen.y), width: 12, height: 12 });
    const byTheme = this.layers.some((layer) => layer.theme);
    const parts = bySize([...patchesOf.keys()], this.selection.size);
    const links = placeLabels(parts, patchesOf, this.camera.size, obstacles).map(
      ({ part, text, note, x, y }) => {
        const style = `left:${x}px;top:${y}px;--hue:${byTheme ? part.colour : "var(--text)"}`;
        const about = { href: partLink(part), style, title: part.title, draggable: "false" };
        return h("a", about, h("span", h("b", text), note && ["\n", h("i", note)]));
      },
    );
    fill(this.labels, links);
  }

  nearest([x, y]) {
    const [toX, toY] = this.camera.projection;
    let [best, least] = [undefined, 12 ** 2];
    for (const paper of this.selection.papers) {
      const distance = (toX(paper.x) - x) ** 2 + (toY(paper.y) - y) ** 2;
      if (distance < least) [best, least] = [paper, distance];
    }
    return best;
  }

  describe(pixel) {
    const paper = pixel && this.nearest(pixel);
    this.tip.hidden = !paper;
    this.canvas.classList.toggle("over", Boolean(paper));
    if (!paper) return;
    const { theme, year } = paper;
    fill(
      this.tip,
      h("b", paper.label),
      h(
        "p.hint",
        dot(theme?.colour ?? store.review.colours.none),
        theme ? [theme.title, modelBadge(theme), soundnessBadge(theme)] : "Unplaced",
        year && ` · ${year}`,
      ),
    );
    const sizes = [this.tip.offsetWidth, this.tip.offsetHeight];
    const [left, top] = pixel.map((at, axis) =>
      at + 14 + sizes[axis] > this.camera.size[axis] ? Math.max(at - 14 - sizes[axis], 0) : at + 14,
    );
    this.tip.style.translate = `${left}px ${top}px`;
  }
}
