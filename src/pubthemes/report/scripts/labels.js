// Placing the titles of themes on the map, so that none overlaps another.

const LINE_WIDTH = 118;
const LINE_HEIGHT = 14;
const MOST_LINES = 3;
const GAP = 6;
/** A label that covers this many times more of other themes than its own holds would mislead. */
const MOST_STRAYS = 1;
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `600 11.5px ${getComputedStyle(document.body).fontFamily}`;
const widthOf = (text) => ruler.measureText(text).width;

/** A title broken into lines, with the size of its box. */
export function wrapped(title) {
  let lines = [];
  for (const word of title.split(/\s+/)) {
    if (lines.length && widthOf(`${lines.at(-1)} ${word}`) <= LINE_WIDTH)
      lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  if (lines.length > MOST_LINES)
    lines = [...lines.slice(0, MOST_LINES - 1), `${lines[MOST_LINES - 1]}…`];
  return {
    text: lines.join("\n"),
    width: Math.max(...lines.map(widthOf)) + 10,
    height: LINE_HEIGHT * lines.length + 4,
  };
}

const overlap = (a, b, gap) =>
  2 * Math.abs(a.x - b.x) < a.width + (b.width ?? 0) + gap &&
  2 * Math.abs(a.y - b.y) < a.height + (b.height ?? 0) + gap;

/** The heights at which a label may stand: on its theme, or just off one that it would hide. */
function heights(label, own) {
  const ys = own.map((patch) => patch.y).sort((a, b) => a - b);
  const [top, bottom] = [0.1, 0.9].map((share) => ys[Math.floor(share * ys.length)] ?? label.y);
  const on = [0, -0.5, 0.5].map((shift) => label.y + shift * label.height);
  const off = [top - label.height / 2 - 4, bottom + label.height / 2 + 4];
  return bottom - top < label.height + LINE_HEIGHT ? [...on, ...off] : on;
}

/**
 * Boxes for those of `labels` that fit, which come in order of importance with their `x` and `y`.
 * `patches` says where each theme's papers are, so that a label keeps off the other themes.
 */
export function placeLabels(labels, [width, height], obstacles, patches) {
  const boxes = [...obstacles];
  const patchesOf = Map.groupBy(patches, (patch) => patch.theme);
  const within = (value, size, room) => Math.min(Math.max(value, size / 2), room - size / 2);
  for (const label of labels) {
    if (label.x < 0 || label.x > width || label.y < 0 || label.y > height) continue;
    const own = patchesOf.get(label.theme) ?? [];
    const places = heights(label, own).map((y) => [label.x, y]);
    for (const shift of [-0.25, 0.25]) places.push([label.x + shift * label.width, label.y]);
    let best;
    for (const [x, y] of places) {
      const box = {
        ...label,
        x: within(x, label.width, width),
        y: within(y, label.height, height),
      };
      if (boxes.some((other) => overlap(box, other, GAP))) continue;
      const covered = patches.filter((patch) => overlap(box, patch, GAP));
      const mine = covered.filter((patch) => patch.theme === label.theme).length;
      const strays = (covered.length - mine) / (own.length || 1);
      box.cost =
        strays + (mine / (own.length || 1)) ** 2 + Math.hypot(x - label.x, y - label.y) / 120;
      const allowed = Math.abs(y - label.y) > label.height / 2 + 1 ? 0 : MOST_STRAYS;
      if (strays <= allowed && !(best?.cost <= box.cost)) best = box;
    }
    if (best) boxes.push(best);
  }
  return boxes.slice(obstacles.length);
}
