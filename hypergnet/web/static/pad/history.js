// The figure with its undo history.
import { blank } from "./figure.js";
import { fromSketch, isPlace, toSketch } from "./sketch.js";

const VERSION = 1;
const DEPTH = 100;

export class History {
  past = [];
  figure = blank();
  future = [];

  /** Whether the figure was a new one. */
  push(figure) {
    if (JSON.stringify(toSketch(figure)) === JSON.stringify(toSketch(this.figure))) return false;
    this.past = [...this.past, this.figure].slice(-DEPTH);
    this.figure = figure.order ? figure : blank();
    this.future = [];
    return true;
  }

  undo() {
    return this.#step(this.past, this.future);
  }

  redo() {
    return this.#step(this.future, this.past);
  }

  #step(from, to) {
    if (!from.length) return false;
    to.push(this.figure);
    this.figure = from.pop();
    return true;
  }

  get state() {
    const [past, [figure], future] = [this.past, [this.figure], this.future].map((figures) => figures.map(stored));
    return { version: VERSION, past, figure, future };
  }

  set state(state) {
    if (state?.version !== VERSION || !Array.isArray(state.past) || !Array.isArray(state.future)) throw damaged();
    const read = [state.past, [state.figure], state.future].map((entries) => entries.map(restored));
    [this.past, [this.figure], this.future] = read;
  }
}

const damaged = () => new Error("The saved drawing is damaged, or is from another version.");

function stored(figure) {
  return { sketch: toSketch(figure), order: figure.order, frame: structuredClone(figure.frame) };
}

function restored(entry) {
  const { sketch, order, frame } = entry ?? {};
  const isFramed = isPlace(frame?.centre) && Number.isFinite(frame.size) && frame.size > 0;
  if (typeof order !== "string" || !isFramed) throw damaged();
  const figure = fromSketch(sketch);
  if ([...order].sort().join() !== [...figure.order].sort().join()) throw damaged();
  return { ...figure, order, frame: structuredClone(frame) };
}
