// A picture that is dropped, pasted or opened, and its reading, in which a click corrects a label.

import { byId, element, paragraph, picture } from "./dom.js";

const KINDS = /^image\/(png|jpeg|webp|gif)$/;
const MOST_BYTES = 600_000; // so that it fits in a problem file, and in what the browser keeps
const LARGEST = 10_000_000;
const LONGEST = 2000; // pixels

export const isPicture = (file) => file.type.startsWith("image/");

/** As a data address, made smaller if need be. */
export async function addressOf(file) {
  if (!KINDS.test(file.type)) throw new Error("a picture is a PNG, JPEG, WebP or GIF file");
  if (file.size > LARGEST) throw new Error("the picture is larger than the limit of 10 MB");
  if (file.size > MOST_BYTES) file = await shrunk(file);
  return new Promise((done) => Object.assign(new FileReader(), { onload: ({ target }) => done(target.result) }).readAsDataURL(file));
}

async function shrunk(file) {
  const bitmap = await createImageBitmap(file).catch(() => Promise.reject(new Error("the picture is damaged")));
  for (let scale = Math.min(1, LONGEST / Math.max(bitmap.width, bitmap.height)); ; scale *= 0.8) {
    const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    const small = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.88 });
    if (small.size <= MOST_BYTES) return small;
  }
}

/** `take` gets each file that is dropped on the page, and each picture that is pasted into it. */
export function acceptFiles(take) {
  document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
  document.addEventListener("paste", (event) => {
    const file = [...event.clipboardData.files].find(isPicture);
    // A word processor puts a picture of its words beside them.
    if (!file || event.clipboardData.getData("text/plain").trim()) return;
    event.preventDefault();
    take(file);
  });
}

/** `correct` gets a place in the picture's pixels, and the label that is there. */
export function overlay({ svg, width, height, spots }, correct) {
  const percent = (part, whole) => `${(100 * part) / whole}%`;
  const sheet = element("div", { className: "overlay" }, picture(svg, "The picture, with how it is read drawn over it"));
  const close = () => sheet.querySelectorAll("form, .chosen").forEach((part) => part.remove());
  const edit = (at, text, meaning) => {
    close();
    const input = element("input", { value: text, maxLength: 60, size: 12, ariaLabel: "What the label says" });
    const finish = (words) => (event) => {
      event.preventDefault();
      close();
      if (words) correct(at, words());
    };
    const form = element(
      "form",
      { onsubmit: finish(() => input.value) },
      paragraph(meaning && `Read as ${meaning}`, "note"),
      input,
      element("button", { className: "main" }, "Set"),
      meaning !== null && element("button", { type: "button", onclick: finish(() => "") }, "Remove"),
      element("button", { type: "button", onclick: finish() }, "Cancel"),
    );
    form.addEventListener("keydown", (event) => event.key === "Escape" && finish()(event));
    sheet.append(form, element("span", { className: "chosen", style: `left: ${percent(at[0], width)}; top: ${percent(at[1], height)}` }));
    input.select();
  };
  for (const { box, text, meaning } of spots) {
    const [left, top, right, bottom] = box;
    const about = `${text || "Mark"}: ${meaning || "not read"}`;
    const onclick = () => edit([(left + right) / 2, (top + bottom) / 2], text, meaning);
    const spot = element("button", { className: "spot", title: about, ariaLabel: `Correct ${about}`, onclick });
    Object.assign(spot.style, { left: percent(left, width), top: percent(top, height) });
    Object.assign(spot.style, { width: percent(right - left, width), height: percent(bottom - top, height) });
    sheet.append(spot);
  }
  sheet.firstChild.onclick = ({ offsetX, offsetY, target }) =>
    edit([(offsetX / target.clientWidth) * width, (offsetY / target.clientHeight) * height], "", null);
  const help = "Click a label or a mark to correct it, or the paper to add a label. To use a letter on blue in the text, click it and set it.";
  return [sheet, paragraph(help, "note")];
}

export function showPictureTools({ image, corrections }) {
  byId("pictured").hidden = !image;
  byId("uncorrect").hidden = !corrections.length;
  byId("add-picture").hidden = byId("drawing").parentNode.hidden = Boolean(image);
}
