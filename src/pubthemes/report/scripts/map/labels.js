// Placing the titles of themes or groups on the map, so that none overlaps another.

const LINE_WIDTH = 118;
const LINE_HEIGHT = 14;
const MOST_LINES = 4;
const GAP = 6;
/** A label that covers this many times more of other themes than its own holds would mislead. */
const MOST_STRAYS = 1;
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `600 11.5px ${getComputedStyle(document.body).fontFamily}`;
const widthOf = (text) => ruler.measureText(text).width;

/** A title broken into lines, with a note if it is not to be taken at face value, and the size of its box. */
function wrapped({ title, soundness, titleOrigin }) {
  let lines = [];
  for (const word of title.split(/\s+/)) {
    if (lines.length && widthOf(`${lines.at(-1)} ${word}`) <= LINE_WIDTH)
      lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  if (lines.length > MOST_LINES)
    lines = [...lines.slice(0, MOST_LINES - 1), `${lines[MOST_LINES - 1]}…`];
  const note = [soundness !== "strong" && soundness, titleOrigin === "model" && "AI title"]
    .filter(Boolean)
    .join(", ");
  return {
    text: lines.join("\n"),
    note,
    width: Math.max(...[...lines, note].map(widthOf)) + 10,
    height: LINE_HEIGHT * (lines.length + Boolean(note)) + 4,
  };
}

const overlap = (a, b) =>
  2 * Math.abs(a.x - b.x) < a.width + (b.width ?? 0) + GAP &&
  2 * Math.abs(a.y - b.y) < a.height + (b.height ?? 0) + GAP;

function quantiles(values, shares) {
  values.sort((a, b) => a - b);
  return shares.map((share) => values[Math.floor(share * values.length)]);
}

/** Where a label may stand: on the middle of its patches, or just off them if it would hide them. */
function places({ width, height }, own) {
  const [x] = quantiles(
    own.map((patch) => patch.x),
    [0.5],
  );
  const [top, y, bottom] = quantiles(
    own.map((patch) => patch.y),
    [0.1, 0.5, 0.9],
  );
  const on = [
    [0, 0],
    [0, -height / 2],
    [0, height / 2],
    [0, (2 * (top - y)) / 3],
    [0, (2 * (bottom - y)) / 3],
    [0, top - y],
    [0, bottom - y],
    [-width / 4, 0],
    [width / 4, 0],
  ];
  const off = [
    [0, top - y - height / 2 - 4],
    [0, bottom - y + height / 2 + 4],
  ];
  return (bottom - top < height + LINE_HEIGHT ? [...on, ...off] : on).map((shift) => ({
    x: x + shift[0],
    y: y + shift[1],
    distance: Math.hypot(...shift),
    allowedStrays: on.includes(shift) ? MOST_STRAYS : 0,
  }));
}

/**
 * Boxes for the titles of those `parts` that fit, which come in order of importance.
 * `patchesOf` says where each part's papers are, so that a label keeps off the other parts.
 */
export function placeLabels(parts, patchesOf, [width, height], obstacles) {
  const boxes = [...obstacles];
  const patches = [...patchesOf.values()].flat();
  const within = (value, size, room) => Math.min(Math.max(value, size / 2), room - size / 2);
  for (const part of parts) {
    part.label ??= wrapped(part);
    const [label, own] = [part.label, patchesOf.get(part)];
    let best;
    let near;
    for (const { x, y, distance, allowedStrays } of places(label, own)) {
      const box = {
        ...label,
        part,
        x: within(x, label.width, width),
        y: within(y, label.height, height),
      };
      if (boxes.some((other) => overlap(box, other))) continue;
      near ??= patches.filter(
        (patch) =>
          Math.abs(patch.y - y) < 3 * label.height + LINE_HEIGHT &&
          Math.abs(patch.x - x) < 1.5 * label.width,
      );
      const covered = (some) => some.filter((patch) => overlap(box, patch)).length / own.length;
      const hidden = covered(own);
      const strays = covered(near) - hidden;
      box.cost = strays + hidden ** 2 + distance / 120;
      if (strays <= allowedStrays && !(best?.cost <= box.cost)) best = box;
    }
    if (best) boxes.push(best);
  }
  return boxes.slice(obstacles.length);
}
