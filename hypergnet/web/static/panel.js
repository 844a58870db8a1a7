// A part of the page that shows one request at a time: its progress, and then its result or its failure.

import { ask } from "./api.js";
import { element, paragraph, sentence } from "./dom.js";

export class Panel {
  #running = null;

  constructor(section) {
    this.result = section.querySelector(".result");
    this.progress = section.querySelector(".progress");
    this.bar = element("progress");
    this.stage = element("span", { role: "status" });
    this.progress.append(this.bar, this.stage, element("button", { onclick: () => this.#running?.cancel() }, "Cancel"));
  }

  show(...children) {
    this.result.classList.remove("stale");
    this.result.replaceChildren(...children.flat().filter(Boolean));
  }

  stop() {
    this.#running?.abort();
    this.#running = null;
    this.progress.hidden = true;
  }

  /** `refused` may take over a refusal of the problem. With `keep`, a failure leaves the result in place. */
  async run(name, body, done, { refused, keep = false } = {}) {
    this.stop();
    const running = (this.#running = new AbortController());
    const again = () => this.run(name, body, done, { refused, keep });
    const end = (words, className) => {
      const said = element("div", { className: `ending ${className}`, role: "alert" }, paragraph(words));
      said.append(element("button", { onclick: again }, "Try again"));
      keep ? this.result.prepend(said) : this.show(said);
    };
    running.cancel = () => {
      this.stop();
      end("Cancelled.", "");
    };
    this.result.querySelector(".ending")?.remove();
    let reply;
    try {
      reply = await ask(name, body, running.signal, (progress) => this.#report(progress));
    } catch (failure) {
      if (running.signal.aborted) return;
      this.stop();
      if (failure.status !== 422) end(sentence(failure.message), "fault");
      else if (refused) refused(failure);
      else this.show(paragraph(sentence(failure.message), "fault"));
      return;
    }
    if (running.signal.aborted) return;
    this.stop();
    done(reply);
  }

  #report({ stage, seconds, limit }) {
    this.progress.hidden = false;
    Object.assign(this.bar, { max: limit, value: seconds });
    this.stage.textContent = `${stage} (${Math.floor(seconds)} s of ${limit})`;
  }
}
