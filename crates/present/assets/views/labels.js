// Names on the map, placed so that they cover neither each other nor anyone.

/** @typedef {{left: number, top: number, width: number, height: number}} Box */
/** @typedef {{text: string, at: [number, number]}} Label */

const HEIGHT = 14;
// How far from its actor a label may go. From the second distance on, a line leads to it.
const DISTANCES = [13, 30, 48, 68];
const DIRECTIONS = [[0, -1], [0, 1], [1, 0], [-1, 0], [0.7, -0.7], [-0.7, -0.7], [0.7, 0.7], [-0.7, 0.7]];

/** @type {(one: Box, other: Box) => boolean} */
const overlap = (one, other) =>
  one.left < other.left + other.width && other.left < one.left + one.width &&
  one.top < other.top + other.height && other.top < one.top + one.height;

/**
 * A label that finds no free place is left out. Pointing at its actor still names it.
 * @param {CanvasRenderingContext2D} ctx With the font set.
 * @param {Label[]} labels The most important first.
 * @param {[number, number][]} bodies
 * @param {{width: number, height: number}} picture
 * @param {{ink: string, ground: string, faint: string}} colours
 */
export function drawLabels(ctx, labels, bodies, picture, { ink, ground, faint }) {
  const taken = bodies.map(([x, y]) => ({ left: x - 8, top: y - 8, width: 16, height: 16 }));
  /** @type {(box: Box) => boolean} */
  const isInside = (box) => Math.min(box.left, box.top, picture.width - box.left - box.width, picture.height - box.top - box.height) >= 0;
  Object.assign(ctx, { globalAlpha: 1, textAlign: 'left', textBaseline: 'middle', lineJoin: 'round' });
  for (const { text, at: [x, y] } of labels) {
    const width = ctx.measureText(text).width + 4;
    const places = DISTANCES.flatMap((distance) => DIRECTIONS.map(([dx, dy]) => {
      const tip = [x + dx * distance, y + dy * distance];
      const [left, top] = [tip[0] + ((Math.sign(dx) - 1) * width) / 2, tip[1] + ((Math.sign(dy) - 1) * HEIGHT) / 2];
      return { left, top, width, height: HEIGHT, tip, distance };
    }));
    const box = places.find((place) => isInside(place) && !taken.some((other) => overlap(place, other)));
    if (!box) continue;
    taken.push(box);
    if (box.distance > DISTANCES[0]) {
      Object.assign(ctx, { strokeStyle: faint, lineWidth: 0.75 });
      ctx.stroke(new Path2D(`M${x} ${y}L${box.tip.join(' ')}`));
    }
    Object.assign(ctx, { strokeStyle: ground, fillStyle: ink, lineWidth: 3 });
    ctx.strokeText(text, box.left + 2, box.top + HEIGHT / 2);
    ctx.fillText(text, box.left + 2, box.top + HEIGHT / 2);
  }
}
