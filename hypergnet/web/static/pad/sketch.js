// Between a figure and the `sketch` of docs/problems.md. It takes what formalgeo/readers/sketches.py takes.
import { blank, circleOf, extremes, inOrder, nameOf } from "./figure.js";

export const MOST_POINTS = 60;
const MOST_STROKES = 300;

export const isLetter = (name) => typeof name === "string" && name.length === 1 && /\p{Lu}/u.test(name);
const isNumber = (value) => typeof value === "number" && Math.abs(value) <= 1e30;
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
export const isPlace = (value) => Array.isArray(value) && value.length === 2 && value.every(isNumber);

function need(holds, message) {
  if (!holds) throw new Error(`The sketch cannot be drawn: ${message}.`);
}

export function toSketch({ order, frame, loaded, ...sketch }) {
  return order ? structuredClone(loaded ?? sketch) : null;
}

export function fromSketch(data) {
  if (data === null) return blank();
  const given = fields(data, "a sketch", ["points", "segments", "circles", "tolerance", "complete"]);
  const points = readPoints(given.points);
  const segments = list(given, "segments").map((segment) => letters(segment, points, "a segment", 2));
  const circles = list(given, "circles").map((circle) => readCircle(circle, points));
  need(new Set(circles.map(nameOf)).size === circles.length, "two circles have one name");
  const { tolerance } = given;
  const fits = tolerance === undefined || (isNumber(tolerance) && tolerance >= 1e-9 && tolerance <= 0.1);
  need(fits, "tolerance is a share of the sketch's size, from 1e-9 to 0.1");
  const figure = { ...given, points, segments, circles };
  return structuredClone({ ...figure, order: carryingOrder(figure), frame: frameRound(figure), loaded: data });
}

function fields(data, what, keys) {
  need(isObject(data), `${what} is an object with the keys ${keys.join(", ")}`);
  const entries = Object.entries(data)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([key, value]) => [key === "center" ? "centre" : key, value]);
  for (const [key] of entries) need(keys.includes(key), `${what} has the unknown key '${key}'`);
  return Object.fromEntries(entries);
}

function list(given, key) {
  const items = given[key] ?? [];
  need(Array.isArray(items), `${key} must be a list`);
  need(items.length <= MOST_STROKES, `it has more than ${MOST_STROKES} ${key}`);
  return items;
}

function readPoints(points) {
  need(isObject(points) && Object.keys(points).length, 'points gives each letter its position, as in {"A": [0, 0]}');
  need(Object.keys(points).length <= MOST_POINTS, `it has more than ${MOST_POINTS} points`);
  for (const [name, place] of Object.entries(points)) {
    need(isLetter(name), `a point is named by one capital letter, not '${name}'`);
    need(isPlace(place), `the position of ${name} must be two numbers, [x, y]`);
  }
  return points;
}

function letters(data, points, what, fewest) {
  const parts = Array.isArray(data) ? data : [data];
  need(parts.every((part) => typeof part === "string"), `${what} is written as its points, such as "AB"`);
  const text = parts.join("").replace(/[\s,]/g, "");
  for (const letter of text) need(letter in points, `${what} names '${letter}', which has no position`);
  need(new Set(text).size === text.length, `${what} names a point twice in '${text}'`);
  need(text.length >= fewest, `${what} needs at least ${fewest} points, and has '${text}'`);
  return text;
}

function readCircle(data, points) {
  const circle = fields(data, "a circle", ["name", "centre", "points", "radius"]);
  circle.points = letters(circle.points ?? "", points, "a circle", 0);
  if ("centre" in circle) circle.centre = letters(circle.centre, points, "a circle's centre", 0);
  const { centre, radius = 0 } = circle;
  const name = nameOf(circle);
  need(isLetter(name) && (!centre || isLetter(centre)), "a circle's name, and its centre, are each one capital letter");
  need(isNumber(radius) && radius >= 0, `the radius of circle ${name} must be a positive number`);
  const fixed = centre ? (circle.points || radius) && !circle.points.includes(centre) : circle.points.length > 2;
  need(fixed, `circle ${name} needs three points on it, or its centre and a point on it or a radius`);
  need(circleOf({ points }, circle), `the points of circle ${name} lie on one line`);
  return circle;
}

/** Centres first, and then the ends of a segment before the points between them, as far as can be. */
function carryingOrder(figure) {
  const lines = figure.segments.map((segment) => inOrder(figure, segment));
  const order = new Set(figure.circles.map((circle) => circle.centre).filter(Boolean));
  const waits = (letter) =>
    lines.some((line) => line.slice(1, -1).includes(letter) && !(order.has(line[0]) && order.has(line.at(-1))));
  for (let left; (left = Object.keys(figure.points).filter((letter) => !order.has(letter))).length; ) {
    order.add(left.find((letter) => !waits(letter)) ?? left[0]);
  }
  return [...order].join("");
}

function frameRound(figure) {
  const places = extremes(figure);
  const spans = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...places.map((place) => place[axis]))));
  const centre = spans.map(([low, high]) => (low + high) / 2);
  const span = Math.max(...spans.map(([low, high]) => high - low));
  return { centre, size: 1.3 * span || Math.max(blank().frame.size, ...centre.map(Math.abs)) };
}
