// How the problem is read: its figure and reading, or the refused phrase, marked where it stands.

import { byId, element, paragraph, picture, sentence } from "./dom.js";
import { Panel } from "./panel.js";
import { overlay } from "./picture.js";

const PAUSE = 350; // milliseconds after the last key
const NO_FIGURE = "No figure was found that meets the givens. “Answer and proof” may say why.";
const said = (...children) => element("div", { className: "said" }, ...children);
const panel = new Panel(byId("read"));
let timer;

/** `correct` gets a correction of a picture's label, and `adopt` the words that a new picture holds. */
export function read(problem, atOnce, { correct, adopt }) {
  clearTimeout(timer);
  panel.stop();
  mark(problem.text, {});
  byId("refusal").hidden = true;
  if (!problem.text.trim() && !problem.image) {
    panel.show(said(paragraph("Its figure, and how each phrase is read, appear as you type.", "note")));
    return;
  }
  panel.result.classList.add("stale");
  const pictured = (reply) => reply.overlay && element("div", { className: "figures" }, overlay(reply.overlay, correct));
  const taking = (done) => (reply) => (atOnce && reply.overlay?.text && !problem.text.trim() ? adopt(reply.overlay.text) : done(reply));
  const refused = taking((failure) => {
    const bare = problem.image && element("img", { src: problem.image, alt: "The picture" });
    panel.show(pictured(failure) || (bare && element("div", { className: "figures" }, bare)));
    refuse(problem.text, failure);
  });
  const done = taking((reply) => show(reply, pictured(reply)));
  timer = setTimeout(() => panel.run("read", problem, done, { refused }), atOnce ? 0 : PAUSE);
}

export function refuse(text, failure) {
  mark(text, failure);
  const like = failure.wording && element("p", {}, "A wording that works: ", element("q", {}, failure.wording));
  byId("refusal").replaceChildren(paragraph(sentence(failure.message)), like || "");
  byId("refusal").hidden = false;
}

function show({ statement, reading, warnings, figures }, pictured) {
  panel.show(
    pictured || element("div", { className: "figures" }, figures.map((svg) => picture(svg, "The problem’s figure"))),
    said(
      element("h2", {}, "How it is read"),
      reading.length ? element("ul", { className: "reading" }, reading.map(item)) : paragraph(statement),
      warnings.map((words) => paragraph(sentence(words), "warning")),
      !figures.length && paragraph(NO_FIGURE, "warning"),
    ),
  );
}

function item(line) {
  const [, words, meaning] = line.match(/^Read "(.*)" as:? (.*)$/s) ?? [];
  return meaning ? element("li", {}, element("q", {}, words), " → ", meaning) : element("li", {}, line);
}

function mark(text, { span, focus }) {
  const letters = [...text]; // the server counts code points
  const [start, end] = span ?? [0, 0];
  const cuts = [0, start, ...(focus ?? [start, end]), end, letters.length];
  const [before, left, middle, right, after] = cuts.slice(1).map((cut, n) => letters.slice(cuts[n], cut).join(""));
  const marked = span && element("mark", {}, left, element("mark", { className: "focus" }, middle), right);
  byId("marks").replaceChildren(before, marked || "", after, "\n");
}
