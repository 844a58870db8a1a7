// What can be done to a figure. Each edit gives a new figure, or throws a Refusal to show to the user.
import { carry, holds } from "./carrying.js";
import { circleOf, copy, isTaken, nameOf } from "./figure.js";
import { joined } from "./joining.js";
import { gap } from "./plane.js";
import { isLetter, MOST_POINTS } from "./sketch.js";

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export class Refusal extends Error {}

function freeLetter(figure, letters) {
  const letter = [...letters].find((one) => !isTaken(figure, one));
  if (!letter || figure.order.length >= MOST_POINTS) throw new Refusal("No letter is left. Erase a point first.");
  return letter;
}

/** The figure with a point at a snapped spot, and that point's letter. */
export function withPoint(figure, spot, pixel, preferred = "") {
  if (spot.letter) return [figure, spot.letter];
  const letter = freeLetter(figure, preferred + ALPHABET);
  const next = copy(figure);
  next.points[letter] = spot.place;
  next.order += letter;
  return [joined(next, letter, pixel), letter];
}

export function withSegment(figure, from, to, pixel) {
  if (figure.segments.some((segment) => segment.includes(from) && segment.includes(to))) return figure;
  const next = copy(figure);
  next.segments.push(from + to);
  return joined(next, from + to, pixel);
}

export function withCircle(figure, centre, through, pixel) {
  const isSame = (circle) => circle.centre === centre && gap(circleOf(figure, circle), figure.points[through]) < pixel;
  if (figure.circles.some(isSame)) return figure;
  const next = copy(figure);
  // A circle is called by its centre, unless another already is.
  const isSecond = figure.circles.some((circle) => nameOf(circle) === centre);
  const name = isSecond ? { name: freeLetter(figure, [...ALPHABET].reverse()) } : {};
  next.circles.push({ ...name, centre, points: through });
  return joined(next, through, pixel);
}

/** Null where the figure would come apart. */
export function moved(figure, letter, place, pixel) {
  if (holds(figure, letter).length > 1) throw new Refusal(`${letter} is at a crossing. Move another point.`);
  const next = carry(figure, letter, place, pixel);
  return next && joined(next, letter, pixel);
}

export function renamed(figure, old, letter) {
  if (letter === old) return figure;
  if (!isLetter(letter)) throw new Refusal("A point's name is one letter.");
  if (isTaken(figure, letter)) throw new Refusal(`${letter} is taken. Type another letter.`);
  const swap = (letters) => letters.replace(old, letter);
  const next = copy(figure);
  next.points = Object.fromEntries(Object.entries(next.points).map(([name, place]) => [swap(name), place]));
  next.segments = next.segments.map(swap);
  next.order = swap(next.order);
  for (const circle of next.circles) {
    circle.points = swap(circle.points);
    if (circle.centre !== old) continue;
    circle.centre = letter;
    if (circle.name === old) circle.name = letter;
  }
  return next;
}

/** A stroke goes with the point, unless its other points still fix it. */
export function withoutPoint(figure, letter) {
  const drop = (letters) => letters.replace(letter, "");
  const next = copy(figure);
  delete next.points[letter];
  next.order = drop(next.order);
  next.segments = next.segments.map(drop).filter((segment) => segment.length > 1);
  const isFixed = (circle) =>
    circle.centre ? circle.points || circle.radius : circle.points.length > 2 && circleOf(next, circle);
  next.circles = next.circles
    .map((circle) => ({ ...circle, points: drop(circle.points) }))
    .filter((circle) => circle.centre !== letter && isFixed(circle));
  return next;
}

export function withoutPiece(figure, { segment, sides, circle }) {
  const next = copy(figure);
  if (sides) next.segments.splice(segment, 1, ...sides.filter((side) => side.length > 1));
  else next.circles.splice(circle, 1);
  return next;
}
