// Keeps points on their strokes. The earliest points of a stroke in the figure's order fix it, and it carries the rest.
import { circleOf, copy, inOrder, LOOKS_ON, misfit, strokes } from "./figure.js";
import { along, bisector, circleThrough, distance, foot, least, meet, pairs, share } from "./plane.js";

/** What holds a point: each hold is some earlier points, and the shape that their places make. */
export function holds(figure, letter) {
  const before = [...figure.order.slice(0, figure.order.indexOf(letter))];
  const earlier = (letters) => before.filter((other) => letters.includes(other));
  const found = [];
  const hold = (by, make) => by.every(Boolean) && found.push({ by, shape: (at) => make(...by.map((p) => at[p])) });
  for (const segment of figure.segments.filter((letters) => letters.includes(letter))) {
    const [p, q] = earlier(segment);
    hold([p, q], (a, b) => ({ a, b }));
  }
  for (const { centre, points, radius } of figure.circles) {
    const [p, q, r] = earlier(points);
    const ring = (middle, rim) => ({ centre: middle, radius: radius || distance(middle, rim) });
    if (centre === letter) {
      if (radius) hold([p], ring);
      hold([p, q], bisector);
      hold([p, r], bisector);
    } else if (points.includes(letter)) {
      if (before.includes(centre)) hold(radius ? [centre] : [centre, p], ring);
      else hold([p, q, r], circleThrough);
    }
  }
  return found;
}

/** A point, and all that move when it does, in the figure's order. */
export function carriedBy(figure, letter) {
  const carried = [letter];
  for (const later of figure.order.slice(figure.order.indexOf(letter) + 1)) {
    if (holds(figure, later).some(({ by }) => by.some((other) => carried.includes(other)))) carried.push(later);
  }
  return carried;
}

/** The figure with a point as near to a place as its strokes allow, or null if the figure would come apart. */
export function carry(figure, letter, wanted, pixel) {
  const moved = copy(figure);
  for (const one of carriedBy(figure, letter)) {
    const held = holds(figure, one);
    const [was, now] = [figure, moved].map(({ points }) => held.map(({ shape }) => shape(points)));
    if ([...was, ...now].includes(null)) return null;
    const place = placed(was, now, figure.points[one], one === letter ? wanted : null);
    if (!place) return null;
    moved.points[one] = place;
  }
  return isWhole(moved, figure, pixel) ? moved : null;
}

function placed(was, now, old, wanted) {
  if (!now.length) return wanted;
  if (now.length === 1) return wanted ? foot(now[0], wanted) : along(now[0], share(was[0], old));
  const places = meet(was[0], was[1]);
  return meet(now[0], now[1])[places.indexOf(least(places, (place) => distance(place, old)))];
}

/** Whether points are still apart, on their strokes, and in the same order along each segment. */
function isWhole(moved, figure, pixel) {
  if (!moved.circles.every((circle) => circleOf(moved, circle))) return false;
  const apart = ({ points }, [p, q]) => distance(points[p], points[q]);
  const crowded = (pair) => apart(moved, pair) < Math.min(8 * pixel, 0.9 * apart(figure, pair));
  // A stroke that was loaded rough may stay rough.
  const [near, before] = [LOOKS_ON * pixel, strokes(figure).map((stroke) => misfit(figure, stroke))];
  const strays = (stroke, i) => misfit(moved, stroke) > (before[i] > near ? 2 * before[i] : near);
  const shuffled = (segment) => inOrder(moved, segment).join() !== inOrder(figure, segment).join();
  return !pairs([...figure.order]).some(crowded) && !strokes(moved).some(strays) && !figure.segments.some(shuffled);
}
