// Where letters go, in pixels: beside their points, off the strokes and each other, and by choice outside the figure.
import { distance, gap, least, plus, polar, times } from "./plane.js";

const AWAY = 17;
const ROUND = Array.from({ length: 24 }, (_, i) => polar(AWAY, (i * Math.PI) / 12));

export function labelPlaces(dots, shapes, width, height) {
  const middle = times(dots.reduce(plus, [0, 0]), 1 / dots.length);
  const labels = [];
  for (const dot of dots) {
    const near = shapes.filter((shape) => gap(shape, dot) < 2 * AWAY);
    const others = dots.filter((other) => other !== dot);
    const room = ([x, y]) =>
      Math.min(
        AWAY - 2,
        ...[x, y, width - x, height - y].map((edge) => edge + 2),
        ...near.map((shape) => gap(shape, [x, y])),
        ...[...others, ...labels].map((other) => distance(other, [x, y]) - 6),
      );
    const choices = ROUND.map((way) => plus(dot, way));
    labels.push(least(choices, (place) => -room(place) - distance(place, middle) / 20));
  }
  return labels;
}
