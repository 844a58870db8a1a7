// A pad on which a figure is drawn by mouse or touch, and read as the `sketch` of docs/problems.md.
import { Refusal, renamed } from "./edits.js";
import { blank } from "./figure.js";
import { History } from "./history.js";
import { fromSketch, toSketch } from "./sketch.js";
import { TOOLS } from "./tools.js";
import { View } from "./view.js";

const REACH = { mouse: 12, pen: 14, touch: 22 }; // pixels round a pointer in which it snaps

function child(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export class Pad {
  #history = new History();
  #buttons = {};
  #onChange;
  #view;
  #sheet;
  #hint;
  #field;
  #tool;
  #begun; // the first step of a tool that takes two
  #press; // the pointer that is down
  #renaming; // the letter that the field is to replace

  constructor(element, { onChange = () => {} } = {}) {
    this.#onChange = onChange;
    const root = child(element, "div", { className: "pad" });
    this.#buildBar(child(root, "div", { className: "pad-bar" }));
    const stage = child(root, "div", { className: "pad-stage" });
    this.#sheet = child(stage, "div", { className: "pad-sheet", tabIndex: 0 });
    const board = child(this.#sheet, "div", { className: "pad-board jxgbox" });
    this.#field = child(stage, "input", { className: "pad-name", ariaLabel: "New letter", autocomplete: "off" });
    this.#hint = child(root, "p", { className: "pad-hint" });
    this.#hint.setAttribute("aria-live", "polite");
    this.#view = new View(board);

    root.addEventListener("keydown", (event) => this.#key(event));
    this.#listen(this.#sheet, "pointerdown", (event) => this.#down(event));
    this.#listen(this.#sheet, "pointermove", (event) => this.#move(event));
    this.#listen(this.#sheet, "pointerup", (event) => this.#up(event));
    this.#listen(this.#sheet, "pointercancel", () => this.#rest());
    // Otherwise a quick stroke is a fling, and Chromium spends the next tap on stopping it.
    this.#listen(this.#sheet, "touchmove", (event) => event.preventDefault());
    this.#listen(this.#sheet, "pointerleave", () => this.#renaming || this.#showBegun());
    this.#listen(this.#field, "input", () => this.#rename());
    this.#listen(this.#field, "blur", () => this.#renaming && this.#rest());
    new ResizeObserver(() => this.#fit()).observe(board);
    this.#choose("Segment");
  }

  get sketch() {
    return toSketch(this.#history.figure);
  }

  /** Loading can be undone, so that opening a problem loses no drawing. */
  set sketch(sketch) {
    this.#history.push(fromSketch(sketch));
    this.#rest();
    this.#fit();
  }

  get state() {
    return this.#history.state;
  }

  set state(state) {
    this.#history.state = state;
    this.#rest();
    this.#fit();
  }

  #buildBar(bar) {
    const group = (ariaLabel, actions) => {
      const box = child(bar, "div", { className: "pad-group", role: "group", ariaLabel });
      for (const [name, act] of actions) {
        this.#buttons[name] = child(box, "button", { type: "button", textContent: name, onclick: act });
      }
    };
    group("Tools", Object.keys(TOOLS).map((name) => [name, () => this.#choose(name)]));
    group("Changes", [
      ["Undo", () => this.#undo()],
      ["Redo", () => this.#change((history) => history.redo())],
      ["Clear", () => this.#change((history) => history.push(blank()))],
    ]);
  }

  #listen(target, type, handle) {
    target.addEventListener(type, (event) => {
      try {
        handle(event);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (!this.#renaming) this.#rest();
        this.#say(error.message, true);
      }
    });
  }

  #choose(name) {
    this.#tool = TOOLS[name];
    for (const other in TOOLS) this.#buttons[other].setAttribute("aria-pressed", other === name);
    this.#rest();
  }

  #say(words, isRefusal = false) {
    if (this.#hint.textContent !== words) this.#hint.textContent = words;
    this.#hint.classList.toggle("pad-refusal", isRefusal);
  }

  /** Drop whatever is half done. */
  #rest() {
    const { past, figure, future } = this.#history;
    this.#begun = this.#press = this.#renaming = null;
    const { Undo, Redo, Clear } = this.#buttons;
    const idle = [[Undo, !past.length], [Redo, !future.length], [Clear, !figure.order]];
    // The keys must go on working when the control that has the focus goes.
    if ([[this.#field, true], ...idle].some(([control, goes]) => goes && control === document.activeElement)) {
      this.#sheet.focus({ preventScroll: true });
    }
    for (const [button, disabled] of idle) button.disabled = disabled;
    this.#field.hidden = true;
    this.#say(this.#tool.hint);
    this.#view.draw(figure);
  }

  #fit() {
    this.#view.fit(this.#history.figure);
    this.#showBegun();
  }

  #showBegun() {
    this.#view.draw(this.#begun?.figure ?? this.#history.figure, { spot: this.#begun?.spot });
  }

  #change(act) {
    const frame = JSON.stringify(this.#history.figure.frame);
    const changed = act(this.#history);
    const { figure } = this.#history;
    if (!figure.order || JSON.stringify(figure.frame) !== frame || !this.#view.shows(figure)) this.#view.fit(figure);
    this.#rest();
    if (changed) this.#onChange(this.sketch);
  }

  #undo() {
    if (this.#begun) this.#rest();
    else this.#change((history) => history.undo());
  }

  #key(event) {
    if (event.key === "Escape" || (event.key === "Enter" && this.#renaming)) this.#rest();
    else if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    else if (event.shiftKey) this.#change((history) => history.redo());
    else this.#undo();
    event.preventDefault();
  }

  #pointer(event) {
    const { pixel } = this.#view;
    return { place: this.#view.placeOf(event), reach: (REACH[event.pointerType] ?? REACH.mouse) * pixel, pixel };
  }

  #aim(event) {
    return this.#tool.aim(this.#history.figure, this.#pointer(event), this.#begun);
  }

  #down(event) {
    if (!event.isPrimary || event.button) return;
    event.preventDefault();
    this.#sheet.focus({ preventScroll: true });
    this.#sheet.setPointerCapture(event.pointerId);
    this.#press = { x: event.clientX, y: event.clientY, begins: !this.#begun };
    this.#begun ??= this.#tool.begin?.(this.#history.figure, this.#pointer(event));
    this.#move(event);
  }

  #move(event) {
    if (!event.isPrimary || this.#renaming) return;
    const aim = this.#aim(event);
    this.#view.draw(aim.shown ?? this.#history.figure, aim);
  }

  #up(event) {
    if (!event.isPrimary || !this.#press) return;
    const { x, y, begins } = this.#press;
    this.#press = null;
    const aim = this.#aim(event);
    const isTap = Math.hypot(event.clientX - x, event.clientY - y) * this.#view.pixel < this.#pointer(event).reach;
    if (this.#tool.taps && begins && isTap) {
      this.#showBegun();
      this.#say(`From ${this.#begun.letter}: tap the next point, or ${this.#begun.letter} to stop.`);
    } else if (this.#tool.renames && aim.letter) this.#askName(aim.spot);
    else this.#change((history) => history.push(aim.figure));
  }

  #askName({ letter, place }) {
    const [left, top] = this.#view.offsetOf(place);
    this.#renaming = letter;
    Object.assign(this.#field, { hidden: false, value: letter });
    this.#field.style.setProperty("--x", `${left}px`);
    this.#field.style.setProperty("--y", `${top}px`);
    this.#field.focus({ preventScroll: true });
    this.#field.select();
    this.#say(`Type the new letter for ${letter}.`);
  }

  #rename() {
    const letter = this.#field.value.slice(-1).toUpperCase();
    if (!letter) return;
    this.#field.select();
    const next = renamed(this.#history.figure, this.#renaming, letter);
    this.#change((history) => history.push(next));
  }
}
