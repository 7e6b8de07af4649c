// Which part of the map is in sight, and the gestures that move it.

const MOST_ZOOM = 60;
const MARGIN = 24;

export class Camera {
  /** `extent` is the width and height of the whole map, in its own units. */
  constructor(extent) {
    this.extent = extent;
    this.size = [0, 0];
    this.reset();
  }

  reset() {
    this.zoom = 1;
    this.centre = this.extent.map((length) => length / 2);
  }

  /** Where it stands, as plain data. */
  get view() {
    return { zoom: this.zoom, centre: this.centre };
  }

  set view({ zoom, centre }) {
    Object.assign(this, { zoom, centre });
  }

  get scale() {
    const fits = this.size.map(
      (room, axis) => (room - 2 * MARGIN) / Math.max(this.extent[axis], 1),
    );
    return this.zoom * Math.min(...fits);
  }

  /** For each axis, a function from the map's units to pixels. */
  get projection() {
    const { scale } = this;
    return this.centre.map((centre, axis) => {
      const origin = this.size[axis] / 2 - centre * scale;
      return (value) => origin + value * scale;
    });
  }

  pan(pixels) {
    this.centre = this.centre.map((centre, axis) =>
      Math.min(Math.max(centre - pixels[axis] / this.scale, 0), this.extent[axis]),
    );
  }

  /** Zooms, keeping the pixel `at` in place. */
  zoomBy(factor, at = this.size.map((room) => room / 2)) {
    const zoom = Math.min(Math.max(this.zoom * factor, 1), MOST_ZOOM);
    const growth = zoom / this.zoom;
    this.zoom = zoom;
    this.pan(at.map((pixel, axis) => (pixel - this.size[axis] / 2) * (1 - growth)));
    if (zoom === 1 && factor < 1) this.reset();
  }
}

const KEYS = {
  ArrowLeft: (camera) => camera.pan([60, 0]),
  ArrowRight: (camera) => camera.pan([-60, 0]),
  ArrowUp: (camera) => camera.pan([0, 60]),
  ArrowDown: (camera) => camera.pan([0, -60]),
  "+": (camera) => camera.zoomBy(1.5),
  "=": (camera) => camera.zoomBy(1.5),
  "-": (camera) => camera.zoomBy(1 / 1.5),
  0: (camera) => camera.reset(),
};

/** Pixels that a pointer may travel and still click. */
const SLIP = 5;

/**
 * Drag, pinch, wheel and keys, on the canvas or on a title above it. Without `ownsWheel`, a plain
 * wheel is left to scroll the page.
 */
export function steer(frame, canvas, camera, { ownsWheel, moved, hovered, clicked }) {
  const pointers = new Map();
  let travelled = 0;
  const pixel = (event) => {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const between = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  frame.onpointerdown = (event) => {
    if (event.button || event.target.closest("button")) return;
    pointers.set(event.pointerId, pixel(event));
    if (event.isPrimary) travelled = 0;
  };
  frame.onpointermove = (event) => {
    if (!event.buttons) pointers.delete(event.pointerId);
    const [before, now] = [pointers.get(event.pointerId), pixel(event)];
    if (!before) return hovered(event.target === canvas ? now : null);
    // Taking the pointer any sooner would take a title's click from it.
    if (travelled + between(now, before) < SLIP) return;
    canvas.setPointerCapture(event.pointerId);
    const other = [...pointers.values()].find((pointer) => pointer !== before);
    if (other) camera.zoomBy(between(now, other) / (between(before, other) || 1), other);
    else camera.pan([now[0] - before[0], now[1] - before[1]]);
    travelled += between(now, before);
    pointers.set(event.pointerId, now);
    moved();
  };
  frame.onpointerup = frame.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
  };
  frame.onpointerleave = () => hovered(null);
  canvas.onclick = (event) => travelled < SLIP && clicked(pixel(event));
  frame.onwheel = (event) => {
    if (!ownsWheel && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    camera.zoomBy(2 ** (-Math.min(Math.max(pixels, -200), 200) / 300), pixel(event));
    moved();
  };
  canvas.onkeydown = (event) => {
    if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    KEYS[event.key](camera);
    moved();
  };
}
