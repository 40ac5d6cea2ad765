import { fill, html, styled } from "../common/dom.js";

/** @import { Still } from "../../../../../arena/core/web/viewer.js" */

/** Shows drawings that a game has finished itself. */
export class StillView {
  #text = html("pre");
  #image = html("img");

  /** The size of the largest text, so that nothing moves from step to step. @param {number} columns @param {number} rows */
  constructor(columns, rows) {
    this.element = styled(html("div", { class: "still" }), { "--columns": columns, "--rows": rows });
  }

  /** @param {Still} still @param {string} description */
  show({ text = "", svg }, description) {
    const shown = svg ? this.#image : this.#text;
    if (svg) Object.assign(this.#image, { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: description });
    else fill(this.#text, text);
    if (this.element.firstChild !== shown) fill(this.element, shown);
  }
}
