// A figure is plain data: the keys of a sketch, and
//   order   its letters, so that each point follows the points that carry it
//   frame   the square {centre, size} of the plane that is in view
//   loaded  the sketch as it was given, until the first edit
import { circleThrough, cross, distance, gap, least, minus, pairs, share } from "./plane.js";

export const CELLS = 16; // of the grid, across the frame
export const LOOKS_ON = 3; // pixels: a stroke this near runs through a point's dot

export function blank() {
  const frame = { centre: [CELLS / 2, CELLS / 2], size: CELLS };
  // The pad has done the snapping, so the solver is to take only what looks on a stroke to be on it.
  return { points: {}, segments: [], circles: [], tolerance: 0.005, order: "", frame };
}

export function copy({ loaded, ...figure }) {
  return structuredClone(figure);
}

export const nameOf = (circle) => circle.name ?? (circle.centre || "O");

export function isTaken(figure, letter) {
  return letter in figure.points || figure.circles.some((circle) => nameOf(circle) === letter);
}

/** A segment's letters, from end to end. */
export function inOrder({ points }, letters) {
  const [first, last] = least(pairs([...letters]), ([p, q]) => -distance(points[p], points[q]));
  const line = { a: points[first], b: points[last] };
  return [...letters].sort((p, q) => share(line, points[p]) - share(line, points[q]));
}

export function lineOf(figure, letters) {
  const ordered = inOrder(figure, letters);
  return { a: figure.points[ordered[0]], b: figure.points[ordered.at(-1)] };
}

/** The circle as the solver traces it, or null if its points are on one line. */
export function circleOf({ points }, circle) {
  const places = [...circle.points].map((letter) => points[letter]);
  if (circle.centre) {
    const centre = points[circle.centre];
    const mean = places.reduce((sum, place) => sum + distance(place, centre), 0) / places.length;
    return { centre, radius: circle.radius || mean };
  }
  const trios = places.flatMap((p, i) => pairs(places.slice(i + 1)).map((pair) => [p, ...pair]));
  return circleThrough(...least(trios, ([p, q, r]) => -Math.abs(cross(minus(q, p), minus(r, p)))));
}

/** Each segment and then each circle, with its shape and the letters on it. */
export function strokes(figure) {
  return [
    ...figure.segments.map((letters, segment) => ({ segment, letters, shape: lineOf(figure, letters) })),
    ...figure.circles.map((one, circle) => ({ circle, letters: one.points, shape: circleOf(figure, one) })),
  ];
}

/** How far from a stroke its farthest point is. */
export function misfit({ points }, { letters, shape }) {
  return Math.max(0, ...[...letters].map((letter) => gap(shape, points[letter])));
}

/** What is drawn: each segment from one of its points to the next, and each circle. */
export function pieces(figure) {
  return strokes(figure).flatMap((stroke) => {
    if (stroke.shape.centre) return [stroke];
    const ordered = inOrder(figure, stroke.letters);
    return ordered.slice(1).map((letter, i) => ({
      segment: stroke.segment,
      sides: [ordered.slice(0, i + 1).join(""), ordered.slice(i + 1).join("")],
      shape: { a: figure.points[ordered[i]], b: figure.points[letter] },
    }));
  });
}

/** Places that a view must hold to show the whole figure. */
export function extremes(figure) {
  const corners = figure.circles
    .map((circle) => circleOf(figure, circle))
    .flatMap(({ centre, radius }) => [-radius, radius].map((by) => [centre[0] + by, centre[1] + by]));
  return [...Object.values(figure.points), ...corners];
}
