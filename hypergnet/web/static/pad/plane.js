// Plane geometry. A place is [x, y], a line is {a, b}, and a circle is {centre, radius}.

export const plus = (p, q) => [p[0] + q[0], p[1] + q[1]];
export const minus = (p, q) => [p[0] - q[0], p[1] - q[1]];
export const times = (p, k) => [p[0] * k, p[1] * k];
export const turned = (p) => [-p[1], p[0]];
export const dot = (p, q) => p[0] * q[0] + p[1] * q[1];
export const cross = (p, q) => p[0] * q[1] - p[1] * q[0];
export const distance = (p, q) => Math.hypot(...minus(p, q));
export const polar = (radius, angle) => [radius * Math.cos(angle), radius * Math.sin(angle)];
export const pairs = (items) => items.flatMap((one, i) => items.slice(i + 1).map((other) => [one, other]));
export const least = (items, cost) => items.map((item) => [cost(item), item]).sort((p, q) => p[0] - q[0])[0]?.[1];

/** Where a place is along a shape: a share of the way from a to b, or an angle. */
export function share(shape, place) {
  if (shape.centre) return Math.atan2(place[1] - shape.centre[1], place[0] - shape.centre[0]);
  const way = minus(shape.b, shape.a);
  return dot(minus(place, shape.a), way) / (dot(way, way) || 1);
}

export function along(shape, t) {
  return shape.centre ? plus(shape.centre, polar(shape.radius, t)) : plus(shape.a, times(minus(shape.b, shape.a), t));
}

export const foot = (shape, place) => along(shape, share(shape, place));

/** The nearest place of a circle, or of a line between a and b. */
export function nearest(shape, place) {
  return shape.centre ? foot(shape, place) : along(shape, Math.min(1, Math.max(0, share(shape, place))));
}

export const gap = (shape, place) => distance(place, nearest(shape, place));

export function bisector(p, q) {
  const a = along({ a: p, b: q }, 0.5);
  return { a, b: plus(a, turned(minus(q, p))) };
}

/** The circle through three places, or null if they are on one line. */
export function circleThrough(p, q, r) {
  const [centre] = meet(bisector(p, q), bisector(p, r));
  return centre ? { centre, radius: distance(centre, p) } : null;
}

/** Where two whole shapes meet. Two places keep their order as the shapes move. */
export function meet(one, other) {
  if (one.centre && other.centre) {
    const apart = distance(one.centre, other.centre);
    if (!apart) return [];
    const a = along({ a: one.centre, b: other.centre }, 0.5 + (one.radius ** 2 - other.radius ** 2) / (2 * apart ** 2));
    return meet({ a, b: plus(a, turned(minus(other.centre, one.centre))) }, one);
  }
  if (one.centre) return meet(other, one);
  const length = distance(one.a, one.b);
  if (other.centre) {
    const middle = share(one, other.centre);
    const square = other.radius ** 2 - distance(along(one, middle), other.centre) ** 2;
    if (!length || square < -1e-9 * other.radius ** 2) return [];
    return [-1, 1].map((side) => along(one, middle + (side * Math.sqrt(Math.max(0, square))) / length));
  }
  const way = minus(other.b, other.a);
  const turn = cross(minus(one.b, one.a), way);
  if (Math.abs(turn) <= 1e-9 * length * Math.hypot(...way)) return [];
  return [along(one, cross(minus(other.a, one.a), way) / turn)];
}
