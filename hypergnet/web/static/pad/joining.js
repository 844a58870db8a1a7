// Makes a figure say what it shows: a point that looks on a stroke is on it, and segments that look straight are one.
import { carriedBy, carry } from "./carrying.js";
import { copy, inOrder, lineOf, LOOKS_ON, misfit, strokes } from "./figure.js";
import { distance, gap, pairs } from "./plane.js";

/** `touched` are the letters of the edit. A complete sketch means what it omits, so the rest of it is left alone. */
export function joined(figure, touched, pixel) {
  const isOpen = (letters) => !figure.complete || [...letters].some((letter) => touched.includes(letter));
  for (let next; (next = merged(figure, isOpen, pixel) ?? attached(figure, isOpen, pixel)); ) figure = next;
  return figure;
}

const areJoined = (one, other) => [...one].some((letter) => other.includes(letter));

function areStraight(figure, one, other, pixel) {
  const letters = new Set(one + other);
  return misfit(figure, { letters, shape: lineOf(figure, letters) }) <= LOOKS_ON * pixel;
}

function merged(figure, isOpen, pixel) {
  for (const [i, j] of pairs([...figure.segments.keys()])) {
    const [one, other] = [figure.segments[i], figure.segments[j]];
    if (!areJoined(one, other) || !isOpen(one + other) || !areStraight(figure, one, other, pixel)) continue;
    const letters = inOrder(figure, new Set(one + other)).join("");
    const next = copy(figure);
    next.segments[i] = letters;
    next.segments.splice(j, 1);
    const latest = [...figure.order].findLast((letter) => letters.includes(letter));
    return carry(next, latest, next.points[latest], pixel) ?? next;
  }
  return null;
}

function attached(figure, isOpen, pixel) {
  for (const { segment, circle, letters, shape } of strokes(figure)) {
    const centre = figure.circles[circle]?.centre ?? "";
    for (const [letter, place] of Object.entries(figure.points)) {
      if ((letters + centre).includes(letter) || !isOpen(letters + letter)) continue;
      if (gap(shape, place) > LOOKS_ON * pixel) continue;
      if ([...letters].some((other) => distance(figure.points[other], place) <= 2 * LOOKS_ON * pixel)) continue;
      // Two lines that part from one point share no second, however near they still are.
      const parts = (other) => areJoined(other, letters) && !areStraight(figure, other, letters, pixel);
      if (!shape.centre && figure.segments.some((other) => other.includes(letter) && parts(other))) continue;
      const next = copy(figure);
      if (shape.centre) next.circles[circle].points += letter;
      else next.segments[segment] = inOrder(figure, letters + letter).join("");
      // The stroke is to carry the point, so the point and all that it carries go last.
      const carried = carriedBy(figure, letter);
      next.order = [...[...figure.order].filter((other) => !carried.includes(other)), ...carried].join("");
      return carry(next, letter, place, pixel) ?? next;
    }
  }
  return null;
}
