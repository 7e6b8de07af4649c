// Placing the titles of themes on the map, so that none overlaps another.

const LINE_WIDTH = 118;
const LINE_HEIGHT = 14;
const MOST_LINES = 3;
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `600 11.5px ${getComputedStyle(document.body).fontFamily}`;
const widthOf = (text) => ruler.measureText(text).width;

/** A title broken into lines, with the size of its box. */
export function wrapped(title) {
  let lines = [];
  for (const word of title.split(/\s+/)) {
    if (lines.length && widthOf(`${lines.at(-1)} ${word}`) <= LINE_WIDTH) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  if (lines.length > MOST_LINES) lines = [...lines.slice(0, MOST_LINES - 1), `${lines[MOST_LINES - 1]}…`];
  return {
    text: lines.join("\n"),
    width: Math.max(...lines.map(widthOf)) + 10,
    height: LINE_HEIGHT * lines.length + 4,
  };
}

/**
 * Boxes for those of `labels` that fit, which come in order of importance with their `x` and `y`.
 * A label may move up or down by half its height, so it always touches the middle of its theme.
 */
export function placeLabels(labels, width, height, obstacles) {
  const boxes = [...obstacles];
  const free = (box) => boxes.every((other) =>
    2 * Math.abs(box.x - other.x) > box.width + other.width + 4 ||
    2 * Math.abs(box.y - other.y) > box.height + other.height + 2);
  const within = (value, size, room) => Math.min(Math.max(value, size / 2), room - size / 2);
  for (const label of labels) {
    if (label.x < 0 || label.x > width || label.y < 0 || label.y > height) continue;
    const box = [0, -0.5, 0.5]
      .map((shift) => ({
        ...label,
        x: within(label.x, label.width, width),
        y: within(label.y + shift * label.height, label.height, height),
      }))
      .find(free);
    if (box) boxes.push(box);
  }
  return boxes.slice(obstacles.length);
}
