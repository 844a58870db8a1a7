// Shows a figure on a JSXGraph board, whose units are pixels, y upwards, so a sketch's own scale never reaches it.
import JXG from "../vendor/jsxgraph-1.14.4/jsxgraphcore.mjs";
import { extremes, pieces } from "./figure.js";
import { labelPlaces } from "./labels.js";
import { minus, plus, times } from "./plane.js";
import { gridStep } from "./snapping.js";

const MARGIN = 8; // pixels at the edge where nothing is put
const STILL = { fixed: true, highlight: false, withLabel: false, tabindex: null };
const PLAIN_TEXT = { display: "internal", parse: false, anchorX: "middle", anchorY: "middle" };

export class View {
  #element;
  #board;
  #made = new Map();
  #size = [1, 1];
  #centre = [0, 0];
  /** The length of a pixel in the figure's units. */
  pixel = 1;

  constructor(element) {
    this.#element = element;
  }

  /** Show the figure's frame, and as much more as the figure needs. */
  fit(figure) {
    const [width, height] = [this.#element.clientWidth, this.#element.clientHeight];
    if (!width || !height) return;
    const boundingBox = [0, height, width, 0];
    const bare = { registerEvents: false, showCopyright: false, showNavigation: false, showInfobox: false };
    this.#board ??= JXG.JSXGraph.initBoard(this.#element, { ...bare, boundingBox, renderer: "svg", title: "Figure" });
    this.#board.resizeContainer(width, height, true, true).setBoundingBox(boundingBox, false);
    this.#size = [width, height];
    this.#centre = figure.frame.centre;
    const needs = extremes(figure).flatMap((place) =>
      minus(place, this.#centre).map((off, axis) => Math.abs(off) / Math.max(1, this.#size[axis] / 2 - MARGIN)),
    );
    this.pixel = Math.max(figure.frame.size / Math.min(width, height), ...needs);
  }

  /** Whether each point of the figure is on the board. */
  shows(figure) {
    const isIn = (place) => this.#onBoard(place).every((value, axis) => value > 0 && value < this.#size[axis]);
    return Object.values(figure.points).every(isIn);
  }

  /** The place under a pointer event, kept on the board. */
  placeOf({ clientX, clientY }) {
    const { left, top } = this.#element.getBoundingClientRect();
    const at = [clientX - left, this.#size[1] - (clientY - top)];
    const kept = at.map((value, axis) => Math.max(MARGIN, Math.min(this.#size[axis] - MARGIN, value)));
    return plus(this.#centre, times(minus(kept, times(this.#size, 0.5)), this.pixel));
  }

  /** Pixels from the board's left and top. */
  offsetOf(place) {
    const [x, y] = this.#onBoard(place);
    return [x, this.#size[1] - y];
  }

  draw(figure, { spot, lit = [] } = {}) {
    if (!this.#board) return;
    const shapes = pieces(figure).map(({ shape }) => this.#shapeOnBoard(shape));
    const dots = Object.values(figure.points).map((place) => this.#onBoard(place));
    const labels = labelPlaces(dots, shapes, ...this.#size);
    const ring = spot ? [this.#onBoard(spot.place)] : [];
    this.#board.suspendUpdate();
    this.#strokes("pad-grid", this.#grid(gridStep(figure)), 1);
    this.#strokes("pad-lit", lit.map((shape) => this.#shapeOnBoard(shape)), 2);
    this.#strokes("pad-stroke", shapes, 3);
    this.#dots("pad-ring", ring, 11);
    this.#dots("pad-dot", dots, 3);
    this.#texts("pad-label", Object.keys(figure.points).map((letter, i) => [labels[i], letter]), 17);
    this.#texts("pad-note", spot?.note ? [[this.#clearOfFinger(ring[0]), spot.note]] : [], 14);
    this.#board.unsuspendUpdate();
  }

  #onBoard(place) {
    return plus(times(minus(place, this.#centre), 1 / this.pixel), times(this.#size, 0.5));
  }

  #shapeOnBoard({ a, b, centre, radius }) {
    if (centre) return { centre: this.#onBoard(centre), radius: radius / this.pixel };
    return { a: this.#onBoard(a), b: this.#onBoard(b) };
  }

  #clearOfFinger([x, y]) {
    const [width, height] = this.#size;
    return [Math.max(56, Math.min(width - 56, x)), y + 56 < height ? y + 44 : y - 44];
  }

  #grid(step) {
    const [width, height] = this.#size;
    const gap = step / this.pixel;
    if (gap < 6) return [];
    const [x, y] = this.#onBoard(this.#centre.map((value) => Math.round(value / step) * step));
    const across = (start, length) => Array.from({ length: length / gap + 1 }, (_, i) => (start % gap) + i * gap);
    return [
      ...across(x, width).map((at) => ({ a: [at, 0], b: [at, height] })),
      ...across(y, height).map((at) => ({ a: [0, at], b: [width, at] })),
    ];
  }

  /** One element for each item. Elements are kept between draws, since making them is slow. */
  #each(key, items, make, update) {
    const made = this.#made.get(key) ?? [];
    this.#made.set(key, made);
    for (const spare of made.splice(items.length)) this.#board.removeObject(spare);
    items.forEach((item, i) => update((made[i] ??= make()), item));
  }

  #strokes(cssClass, shapes, layer) {
    const look = { ...STILL, cssClass, layer };
    const makePath = () => this.#board.create("curve", [[], []], look);
    this.#each(cssClass, [shapes.filter((shape) => !shape.centre)], makePath, (path, lines) => {
      [path.dataX, path.dataY] = [0, 1].map((axis) => lines.flatMap(({ a, b }) => [a[axis], b[axis], NaN]));
    });
    const makeCircle = () => this.#board.create("circle", [[0, 0], 1], look);
    const circles = shapes.filter((shape) => shape.centre);
    this.#each(`${cssClass} circle`, circles, makeCircle, (circle, { centre, radius }) => {
      circle.setRadius(radius).center.setPositionDirectly(JXG.COORDS_BY_USER, centre);
    });
  }

  #dots(cssClass, places, size) {
    const make = () => this.#board.create("point", [0, 0], { ...STILL, name: "", cssClass, size });
    this.#each(cssClass, places, make, (dot, place) => dot.setPositionDirectly(JXG.COORDS_BY_USER, place));
  }

  #texts(cssClass, texts, fontSize) {
    const make = () => this.#board.create("text", [0, 0, ""], { ...STILL, ...PLAIN_TEXT, cssClass, fontSize });
    this.#each(cssClass, texts, make, (text, [place, words]) => {
      if (text.plaintext !== words) text.setText(words);
      text.setPositionDirectly(JXG.COORDS_BY_USER, place);
    });
  }
}
