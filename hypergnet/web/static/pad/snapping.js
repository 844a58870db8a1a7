// Where a pointer means. A spot is {place}, with the `letter` of a point that is there, or a `note` of what it is on.
import { CELLS, inOrder, pieces, strokes } from "./figure.js";
import { along, distance, foot, gap, least, meet, minus, nearest, pairs, plus, share, turned } from "./plane.js";

/** A power of two, so that whole coordinates are on the grid and none is rounded. */
export const gridStep = ({ frame }) => 2 ** Math.round(Math.log2(frame.size / CELLS));

function closest(spots, place, reach) {
  const isNear = (spot) => distance(spot.place, place) <= reach;
  return least(spots.filter(isNear), (spot) => distance(spot.place, place));
}

export function pointNear(figure, place, reach) {
  return closest(Object.entries(figure.points).map(([letter, at]) => ({ letter, place: at })), place, reach);
}

export function pieceNear(figure, place, reach) {
  return closest(pieces(figure).map((piece) => ({ ...piece, place: nearest(piece.shape, place) })), place, reach);
}

/** `from` is the letter at which a segment starts, if one is being drawn. */
export function snap(figure, place, reach, from) {
  const point = pointNear(figure, place, reach);
  if (point) return point;
  const all = strokes(figure);
  const near = all.filter(({ shape }) => gap(shape, place) <= reach);
  const isAhead = ({ shape, beyond }) =>
    share(shape, place) > beyond && distance(foot(shape, place), place) <= reach / 2;
  const guides = from ? guidesFrom(figure, all, from).filter(isAhead) : [];
  const spots = (places, note, ...on) => places.map((at) => ({ place: at, note, on: on.map(({ shape }) => shape) }));
  const isDrawn = (spot) => spot.on.every((shape) => gap(shape, spot.place) < reach / 1000);
  const ranks = [
    pairs(near).flatMap(([p, q]) => spots(meet(p.shape, q.shape), "crossing", p, q)),
    near.flatMap((stroke) => [
      ...guides.flatMap((guide) => spots(meet(guide.shape, stroke.shape), guide.note, stroke)),
      ...spots(midpoints(figure, stroke), "midpoint", stroke),
      ...(from && !stroke.letters.includes(from) ? spots(...aims(figure.points[from], stroke.shape), stroke) : []),
    ]),
    near.flatMap((stroke) => spots([nearest(stroke.shape, place)], `on ${called(figure, stroke)}`, stroke)),
    guides.flatMap((guide) => spots([foot(guide.shape, place)], guide.note)),
  ];
  const step = gridStep(figure);
  const onGrid = { place: place.map((value) => Math.round(value / step) * step + 0) }; // the sum turns -0 into 0
  const spot = ranks.map((rank) => closest(rank.filter(isDrawn), place, reach)).find(Boolean) ?? onGrid;
  return pointNear(figure, spot.place, reach / 2) ?? spot;
}

function called(figure, { letters, shape }) {
  if (shape.centre) return "the circle";
  const ordered = inOrder(figure, letters);
  return ordered[0] + ordered.at(-1);
}

function midpoints(figure, { letters, shape }) {
  if (shape.centre) return [];
  const parts = pieces({ ...figure, segments: [letters], circles: [] });
  return [shape, ...parts.map((part) => part.shape)].map((line) => along(line, 0.5));
}

/** The places of a stroke that a segment from a start is often aimed at. */
function aims(start, shape) {
  if (!shape.centre) return [[foot(shape, start)], "right angle"];
  const centre = along({ a: start, b: shape.centre }, 0.5);
  return [meet({ centre, radius: distance(centre, start) }, shape), "tangent"];
}

/** The rays that a new segment may follow, each from `beyond` a share of its shape. */
function guidesFrom(figure, all, from) {
  const a = figure.points[from];
  const own = all.filter(({ letters }) => letters.includes(from));
  const isJoined = (letter) => own.some(({ letters, shape }) => !shape.centre && letters.includes(letter));
  const through = Object.entries(figure.points)
    .filter(([letter]) => letter !== from && !isJoined(letter))
    .map(([letter, b]) => ({ shape: { a, b }, beyond: 1, note: `through ${letter}` }));
  const onward = own.map((stroke) =>
    stroke.shape.centre
      ? { shape: { a, b: plus(a, turned(minus(a, stroke.shape.centre))) }, beyond: -Infinity, note: "tangent" }
      : { shape: stroke.shape, beyond: -Infinity, note: `in line with ${called(figure, stroke)}` },
  );
  return [...through, ...onward];
}
