import { html } from "../common/dom.js";

/**
 * What the agent printed while it chose action number `step`; 0 if its run did not keep that.
 * @typedef {{ step: number, text: string, cut?: boolean }} LogEntry
 */

/** An agent's log, each part beside the step that messages, `replay` and `debug` give it, however the game draws it. */
export class LogView {
  /** @type {{ action: number, step: number, row: HTMLElement }[]} */
  #rows = [];
  #box = html("div", { class: "log code", tabindex: 0, role: "group", "aria-label": "The agent’s log" });
  #step = 0;

  /**
   * @param {LogEntry[]} entries
   * @param {(action: number) => number} [stepOf] The step of the drawing that shows an action.
   * @param {(step: number) => void} [seek] For a click on a step.
   */
  constructor(entries, stepOf = (action) => action, seek) {
    for (const { step: action, text, cut } of entries) {
      if (this.#rows.at(-1)?.action !== action) this.#addRow(action, stepOf(action), seek);
      this.#rows.at(-1)?.row.lastElementChild?.append(cut ? html("i", { class: "cut" }, text) : text);
    }
    const heading = html("summary", {}, "What the agent printed");
    this.element = entries.length > 0 ? html("details", { open: Boolean(seek) }, heading, this.#box) : html("div");
    // The box cannot scroll until it is laid out.
    new ResizeObserver(() => this.#scroll()).observe(this.#box);
  }

  /** Marks the lines of `step`, and fades the later ones. @param {number} step */
  show(step) {
    const [from, to] = [Math.min(step, this.#step), Math.max(step, this.#step)];
    this.#step = step;
    for (const { step: own, row } of this.#rows) {
      if (own < from || (own > to && row.className)) continue;
      row.className = ["past", "now", "later"][Math.sign(own - step) + 1];
    }
    this.#scroll();
  }

  /** @param {number} action @param {number} step @param {(step: number) => void} [seek] */
  #addRow(action, step, seek) {
    const label = action > 0 ? String(action) : "";
    const number = html("b", { title: label && `Step ${label}` }, label);
    if (seek) number.addEventListener("click", () => seek(step));
    const row = html("div", {}, number, html("span"));
    this.#rows.push({ action, step, row });
    this.#box.append(row);
  }

  #scroll() {
    const row = this.#rows.findLast(({ step }) => step <= this.#step)?.row;
    const spare = row ? Math.max(0, this.#box.clientHeight - row.offsetHeight) : 0;
    this.#box.scrollTop = (row?.offsetTop ?? 0) - spare / 2;
  }
}
