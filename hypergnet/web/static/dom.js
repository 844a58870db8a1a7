// Making elements. A string child is always text, never markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export const paragraph = (words, className = "") => words && element("p", { className }, words);

export const sentence = (words) => words.replace(/^[a-z](?=[a-z ])/, (c) => c.toUpperCase()).replace(/[^.?!]$/, "$&.");

export function picture(svg, alt) {
  return element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });
}

/** A page that the server wrote, in which it has escaped the user's words. Its styles and ours stay apart. */
export function embedded(html) {
  const host = element("div", { className: "page" });
  host.attachShadow({ mode: "open" }).append(...new DOMParser().parseFromString(html, "text/html").body.childNodes);
  return host;
}

export function download(title, suffix, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  const stem = title.replace(/[^\p{L}\p{N}_-]+/gu, "-").replace(/^-|-$/g, "").slice(0, 60) || "problem";
  element("a", { href, download: stem + suffix }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
