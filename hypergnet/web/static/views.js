// The four things to do with a problem. Each view gets the problem, the page's state and what to do with a refusal.

import { byId, download, element, embedded, paragraph, picture } from "./dom.js";
import { Panel } from "./panel.js";

const SUFFIXES = { html: ".html", latex: ".tex", markdown: ".md", svg: ".svg" };
export const panels = Object.fromEntries(["hints", "proof", "mark", "network"].map((id) => [id, new Panel(byId(id))]));

function hints({ problem, state, change, refused }) {
  const show = (reply) => {
    const shown = reply.hints.slice(0, state.hints);
    const left = reply.hints.length - shown.length;
    const onclick = () => {
      change({ hints: shown.length + 1 });
      show(reply);
      panels.hints.result.querySelector("button")?.focus();
    };
    panels.hints.show(
      element("ol", { className: "hints" }, shown.map((hint) => element("li", {}, hint))),
      left ? element("button", { className: "main", onclick }, `Next hint (${left} left)`) : paragraph(reply.ending),
    );
  };
  panels.hints.run("hint", { ...problem, count: null }, show, { refused });
}

function proof({ problem, state, change, refused }) {
  const [layout, print, choice, panel] = [byId("layout"), byId("print"), byId("download"), panels.proof];
  const solved = ({ record, html }) => {
    const written = (format, done) => {
      const body = { ...problem, record, format, layout: layout.value };
      panel.run("document", body, (reply) => done(reply.content), { keep: true });
    };
    panel.show(embedded(html));
    print.disabled = choice.disabled = false;
    layout.onchange = () => {
      change({ layout: layout.value });
      written("html", (page) => panel.show(embedded(page)));
    };
    choice.onchange = () => {
      const format = choice.value;
      choice.value = "";
      if (format === "record") download(problem.title, "-record.json", JSON.stringify(record) + "\n");
      else written(format, (content) => download(problem.title, SUFFIXES[format], content));
    };
  };
  const solve = () => panel.run("solve", { ...problem, layout: layout.value }, solved, { refused });
  print.disabled = choice.disabled = true;
  layout.value = state.layout;
  layout.onchange = () => {
    change({ layout: layout.value });
    solve();
  };
  solve();
}

function mark({ problem, state, change }) {
  const panel = panels.mark;
  byId("marking").onclick = () => {
    if (!state.solution.trim()) return panel.show(paragraph("Paste a solution first.", "note"));
    change({ isMarked: true });
    panel.run("mark", { ...problem, solution: state.solution, page: true }, (reply) => panel.show(embedded(reply.html)));
  };
  if (state.isMarked) byId("marking").click();
}

function network({ problem }) {
  const refused = ({ message }) => panels.network.show(paragraph(`The network cannot look at this one: ${message}.`, "note"));
  const show = ({ attention, proposed, proposals, picture: svg }) => {
    const isPoints = proposed === "points";
    const about = isPoints
      ? "The places that it would try for an auxiliary point. With a star, that point is enough for a proof."
      : "The darker a side or an angle, the more the network attends to it.";
    const figure = svg && element("div", {}, picture(svg, about), paragraph(about, "note"));
    const lists = element(
      "div",
      {},
      element("h3", {}, isPoints ? "Auxiliary points that it proposes" : "Theorems that it would apply next"),
      shares(proposals),
      element("h3", {}, "What it attends to, for the goal"),
      shares(attention),
      paragraph("These are guesses. They only steer a search, and every answer is still checked.", "note"),
    );
    panels.network.show(element("div", { className: "insight" }, figure, lists));
  };
  panels.network.run("inspect", problem, show, { refused });
}

function shares(items) {
  if (!items.length) return paragraph("None applies here.", "note");
  const rows = items.map(({ words, share }) => {
    const percent = share < 0.005 ? "under 1%" : `${Math.round(100 * share)}%`;
    return element("li", { style: `--share: ${100 * share}%` }, element("span", {}, words), element("span", {}, percent));
  });
  return element("ol", { className: "shares" }, rows);
}

export const views = { hints, proof, mark, network };
