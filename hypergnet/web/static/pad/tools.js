// What each tool makes of a pointer, which is {place, reach, pixel} in the figure's units.
//
// `aim(figure, pointer, begun)` says what letting go would do: {figure}, with the `spot` or the shapes `lit` to show.
// A tool of two steps has `begin(figure, pointer)`, whose result is `begun` for the second step.
import { carriedBy, holds } from "./carrying.js";
import { moved, withCircle, withoutPiece, withoutPoint, withPoint, withSegment } from "./edits.js";
import { joined } from "./joining.js";
import { distance, minus, plus } from "./plane.js";
import { pieceNear, pointNear, snap } from "./snapping.js";

function placing(figure, { place, reach, pixel }, preferred, from) {
  const spot = snap(figure, place, reach, from);
  const [next, letter] = withPoint(figure, spot, pixel, preferred);
  return { figure: next, letter, spot, lit: spot.on };
}

function picking(figure, { place, reach }) {
  const spot = pointNear(figure, place, 1.3 * reach);
  return { figure, spot, letter: spot?.letter };
}

function drawing(withStroke, preferred, guided) {
  return {
    taps: true,
    begin: (figure, pointer) => placing(figure, pointer, preferred),
    aim(figure, pointer, begun) {
      if (!begun) return { ...placing(figure, pointer), figure };
      const end = placing(begun.figure, pointer, "", guided ? begun.letter : "");
      if (end.letter === begun.letter) return { figure, shown: begun.figure, spot: begun.spot };
      const next = withStroke(end.figure, begun.letter, end.letter, pointer.pixel);
      return { ...end, figure: next, shown: next };
    },
  };
}

const moving = {
  begin(figure, pointer) {
    const { spot, letter } = picking(figure, pointer);
    // A loaded sketch need not list the points that are on its strokes.
    return spot && { figure: joined(figure, "", pointer.pixel), letter, start: pointer.place, last: figure };
  },
  aim(figure, pointer, begun) {
    if (!begun) return picking(figure, pointer);
    const { letter, start } = begun;
    if (begun.last === figure && distance(start, pointer.place) < 4 * pointer.pixel) {
      return { figure, spot: { place: figure.points[letter] } };
    }
    const place = plus(begun.figure.points[letter], minus(pointer.place, start));
    const still = carriedBy(begun.figure, letter).reduce(withoutPoint, begun.figure);
    const spot = snap(still, place, pointer.reach);
    const glides = holds(begun.figure, letter).length && !spot.note;
    const next = moved(begun.figure, letter, glides ? place : spot.place, pointer.pixel);
    begun.last = next ?? begun.last;
    const at = begun.last.points[letter];
    const snapped = distance(at, spot.place) < pointer.pixel;
    return { figure: begun.last, shown: begun.last, spot: snapped ? spot : { place: at }, lit: snapped ? spot.on : [] };
  },
};

function erasing(figure, { place, reach }) {
  const spot = pointNear(figure, place, reach);
  if (spot) return { figure: withoutPoint(figure, spot.letter), spot };
  const piece = pieceNear(figure, place, reach);
  return piece ? { figure: withoutPiece(figure, piece), lit: [piece.shape] } : { figure };
}

export const TOOLS = {
  Segment: { ...drawing(withSegment, "", true), hint: "Drag from one end to the other, or tap each end." },
  Point: { aim: (figure, pointer) => placing(figure, pointer), hint: "Tap to add a point, as at a crossing." },
  Circle: { ...drawing(withCircle, "O", false), hint: "Tap the centre, then a point on the circle." },
  Move: { ...moving, hint: "Drag a point." },
  Rename: { aim: picking, renames: true, hint: "Tap a point, then type its new letter." },
  Erase: { aim: erasing, hint: "Tap a point, a segment or a circle to erase it." },
};
