// The examples, and problems in files that the commands read too.

import { ask } from "./api.js";
import { byId, download, element, sentence } from "./dom.js";

const MOST_BYTES = 1_000_000;

export function save({ title, text, sketch, image, corrections }) {
  const figure = image ? { corrections, image } : sketch && { sketch };
  const keys = { ...(title && { id: title }), ...(asKeys(text) ?? { text }), ...figure };
  download(title, ".json", JSON.stringify(keys, null, 2) + "\n");
}

/** A problem in the problem language is edited as its JSON. */
export function asKeys(text) {
  try {
    return text.trimStart().startsWith("{") ? JSON.parse(text) : null;
  } catch {
    return null;
  }
}

/** `take` gets a problem that is chosen, and `say` any words about a file. It gives the function that opens one. */
export function offerProblems(take, say) {
  const [menu, listed] = [byId("examples"), new Map()];
  const group = (label, problems) => {
    const options = problems.map(({ label, title }) => element("option", {}, label ?? title));
    options.forEach((option, n) => listed.set(option, problems[n]));
    return element("optgroup", { label }, options);
  };
  menu.onchange = () => {
    const problem = listed.get(menu.selectedOptions[0]);
    menu.selectedIndex = 0;
    if (problem) take(problem);
  };
  fetch("examples.json")
    .then((reply) => reply.json())
    .then((examples) => menu.append(...Object.entries(examples).map(([label, problems]) => group(label, problems))));
  return async (file) => {
    try {
      if (file.size > MOST_BYTES) throw new Error("the file is larger than the limit of 1 MB");
      const { problems, faults } = await ask("open", { name: file.name, content: await base64(file) });
      const more = problems.length > 1 ? [`This is the first of ${problems.length}; the others are under Examples.`] : [];
      if (more.length) menu.firstElementChild.after(group(file.name, problems));
      take(problems[0], [...more, ...faults.slice(0, 3).map(sentence)].join(" "));
    } catch (error) {
      say(`Not opened. ${sentence(error.message)}`);
    }
  };
}

async function base64(file) {
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}
