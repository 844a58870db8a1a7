// The page's state, and what changes it.

import { byId, paragraph, sentence } from "./dom.js";
import { asKeys, offerProblems, save } from "./files.js";
import { BLANK, keep, recall } from "./kept.js";
import { Pad } from "./pad/pad.js";
import { acceptFiles, addressOf, isPicture, showPictureTools } from "./picture.js";
import { read, refuse } from "./reading.js";
import { panels, views } from "./views.js";

const state = { ...BLANK, layout: "textbook", previous: null, ...recall() };
const pad = new Pad(byId("pad"), { onChange: () => edit({ pad: pad.state }) });
const buttons = [...document.querySelectorAll("nav button")];
let isArriving = false;

const figure = () => (state.image ? { image: state.image, corrections: state.corrections } : { sketch: state.drawing ? pad.sketch : null });
const problem = () => ({ title: state.title, text: state.text, ...figure() });
const work = () => Object.fromEntries(Object.keys(BLANK).map((key) => [key, state[key]]));

function change(changes) {
  if (!keep(Object.assign(state, changes))) say("This browser does not keep your work. Save it before you leave.");
}

function say(words) {
  byId("notice").hidden = !words;
  byId("notice").textContent = words;
}

/** What was shown is of another problem now, and the new one's answer is not to be given away. */
function edit(changes) {
  change({ ...changes, view: "", hints: 1, isMarked: false });
  showProblem(false);
}

function showProblem(atOnce) {
  byId("sketching").hidden = !state.drawing;
  byId("marks").parentNode.classList.toggle("formal", Boolean(asKeys(state.text)));
  showPictureTools(state);
  read(problem(), atOnce, { correct, adopt });
  showView();
}

function correct(at, text) {
  const others = state.corrections.filter((other) => Math.hypot(other.at[0] - at[0], other.at[1] - at[1]) > 1);
  edit({ corrections: [...others, { at: at.map((value) => Math.round(10 * value) / 10), text }] });
}

/** The words of a screenshot go where they can be corrected too. */
function adopt(text) {
  byId("text").value = text;
  edit({ text });
}

/** Words that are there stay for a first picture. With another picture comes another problem. */
async function takePicture(file) {
  try {
    const image = await addressOf(file);
    replace({ image, ...(!state.image && { title: state.title, text: state.text, solution: state.solution }) });
  } catch (error) {
    say(`Not opened. ${sentence(error.message)}`);
  }
}

function showView() {
  for (const button of buttons) {
    const { view } = button.dataset;
    button.ariaPressed = String(view === state.view);
    button.disabled = !(state.text.trim() || state.image);
    byId(view).hidden = view !== state.view;
    panels[view].stop();
    panels[view].show();
  }
  const refused = (failure) => {
    refuse(state.text, failure);
    panels[state.view].show(paragraph("The problem was refused. The reason stands under its text.", "fault"));
  };
  views[state.view]?.({ problem: problem(), state, change, refused });
}

function showAll() {
  for (const key of ["title", "text", "solution"]) byId(key).value = state[key];
  byId("back").hidden = !state.previous;
  byId("drawing").checked = state.drawing;
  try {
    if (state.pad) pad.state = state.pad;
    else pad.sketch = null;
  } catch (error) {
    say(`The drawing could not be brought back. ${error.message}`);
  }
  showProblem(true);
}

function replace(next, words = "") {
  const hadWork = Boolean(state.text.trim() || state.solution.trim() || state.drawing || state.image);
  change({ previous: hadWork ? work() : state.previous, ...BLANK, ...next });
  say(words);
  showAll();
}

function take({ title, text, sketch, image, corrections }, words) {
  try {
    pad.sketch = sketch ?? null;
  } catch (error) {
    return say(`Not opened. ${error.message}`);
  }
  const pictured = image && { image, corrections };
  replace({ title: title ?? "", text, drawing: Boolean(sketch), pad: pad.state, ...pictured }, words);
}

byId("text").oninput = ({ target }) => edit({ text: target.value });
byId("title").oninput = ({ target }) => change({ title: target.value });
byId("title").onchange = showView;
byId("drawing").onchange = ({ target }) => edit({ drawing: target.checked });
byId("solution").oninput = ({ target }) => {
  change({ solution: target.value, isMarked: false });
  panels.mark.stop();
  panels.mark.show();
};
for (const button of buttons) {
  button.onclick = () => {
    change({ view: state.view === button.dataset.view ? "" : button.dataset.view });
    showView();
    isArriving = true;
  };
}
// A view that opens below the window's edge would seem to have done nothing.
new ResizeObserver(() => {
  if (isArriving && state.view) buttons[0].parentNode.scrollIntoView({ behavior: "smooth" });
  isArriving &&= !panels[state.view]?.result.hasChildNodes();
}).observe(document.querySelector("main"));
byId("new").onclick = () => replace({});
byId("back").onclick = () => replace(state.previous);
byId("save").onclick = () => save(problem());
byId("print").onclick = byId("print-marks").onclick = () => print();
byId("unpicture").onclick = () => replace({ ...work(), image: null, corrections: [], view: "" });
byId("uncorrect").onclick = () => edit({ corrections: [] });
const openProblems = offerProblems(take, say);
const open = (file) => (isPicture(file) ? takePicture(file) : openProblems(file));
byId("open").onclick = byId("add-picture").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => open(target.files[0]).then(() => (target.value = ""));
acceptFiles(open);
showAll();
