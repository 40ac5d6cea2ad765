import { blankContext, fill, html, styled } from "../common/dom.js";
import { numberText, verdictText } from "../common/format.js";
import { keepPainted } from "../common/theme.js";
import { card, name, toggle } from "../common/widgets.js";
import { HeatPainter, narrowestLabelled } from "./heat_painter.js";
import { measureQuality } from "./quality.js";

/**
 * @import { Cell, Episodes, Report } from "./data.js"
 * @import { View } from "./heat_painter.js"
 * @import { Selection } from "./selection.js"
 */

// In pixels. Even the narrowest cell can be seen and clicked.
const narrowestCell = 2;
const zoomedCell = 18;
const widestCell = 56;
/** @type {Record<string, [number, number] | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** Entrants by instances, on one canvas that stays in view while an empty box scrolls behind it. */
export class HeatMap {
  #episodes;
  #quality;
  #onChoose;
  #dotReplays;
  #rows;
  #columns;
  #zoomed = false;
  /** @type {Cell | null} */
  #cursor = null;
  /** @type {Cell[]} */
  #selected = [];
  #canvas = html("canvas");
  #extent = html("div", {}, this.#canvas);
  #window = html("div", { class: "heat", tabindex: 0, role: "application" }, this.#extent);
  #readout = html("p", { class: "readout", "aria-live": "polite" });

  /** @param {Report} report @param {Episodes} episodes @param {(selection: Selection) => void} onChoose */
  constructor(report, episodes, onChoose) {
    this.#episodes = episodes;
    this.#quality = measureQuality(report.game, episodes);
    this.#onChoose = onChoose;
    this.#dotReplays = report.replays.cells.length > 0 && report.replays.cells.length < episodes.played;
    this.#rows = [...episodes.agents.keys()];
    this.#columns = [...episodes.instances.keys()];
    this.#window.setAttribute("aria-label", "Entrants by instances. Arrow keys move, and Enter opens the episode.");
    this.element = card("heat-map", "Every episode", this.#tools(), this.#window, this.#readout, this.#legend(report));
    this.#listen();
    this.#point(null);
  }

  /** @param {Selection} selection */
  select({ column, rows }) {
    this.#selected = rows.map((row) => ({ row, column }));
    this.#paint();
  }

  /** @param {string} text */
  filter(text) {
    const { agents } = this.#episodes;
    this.#rows = [...agents.keys()].filter((row) => agents[row].toLowerCase().includes(text.toLowerCase()));
    this.#point(null);
  }

  #tools() {
    const order = toggle("Hardest first", false, (on) => {
      this.#columns = on ? this.#quality.hardestFirst : [...this.#episodes.instances.keys()];
      this.#paint();
    });
    const zoom = toggle("Zoom", false, (on) => {
      this.#zoomed = on;
      this.#paint();
    });
    return [order, this.#columns.length > 10 && zoom];
  }

  /** @param {Report} report */
  #legend({ game }) {
    const key = (/** @type {string} */ shape, /** @type {string} */ label) =>
      html("li", {}, html("i", { class: shape }), label);
    const best = this.#quality.relative ? "best on the instance" : "full score";
    const scale = game.winRate
      ? [key("square heat-low", "lost"), key("square heat-high", "won")]
      : [html("li", {}, "worse", html("i", { class: "ramp" }), best)];
    const replay = this.#dotReplays && key("speck", "replay in this page");
    return html("ul", { class: "legend" }, ...scale, key("square fault", "fault"), replay);
  }

  #listen() {
    keepPainted(this.#window, () => this.#paint());
    this.#window.addEventListener("scroll", () => this.#paint());
    this.#window.addEventListener("keydown", (event) => this.#press(event));
    this.#canvas.addEventListener("pointermove", (event) => this.#point(this.#cellAt(event)));
    this.#canvas.addEventListener("pointerleave", () => this.#point(null));
    this.#canvas.addEventListener("click", (event) => this.#choose(this.#cellAt(event)));
  }

  /** @returns {View} */
  #view() {
    const { clientWidth: width, clientHeight: height, scrollLeft, scrollTop } = this.#window;
    const roomFor = (/** @type {string[]} */ names) => 14 + 7 * Math.max(...names.map((text) => text.length));
    const left = Math.round(Math.min(roomFor(this.#episodes.agents), 170, width * 0.3));
    const fitted = Math.min((width - left) / this.#columns.length, widestCell);
    const cellWidth = Math.max(fitted, this.#zoomed ? zoomedCell : narrowestCell);
    const cellHeight = this.#rows.length > 12 ? 17 : 26;
    const top = cellWidth >= narrowestLabelled ? Math.min(roomFor(this.#episodes.instances), 96) : 20;
    const [rows, columns] = [this.#rows, this.#columns];
    return { rows, columns, cellWidth, cellHeight, left, top, width, height, scrollLeft, scrollTop };
  }

  #paint() {
    if (this.#window.clientWidth === 0) return;
    const { rows, columns, left, top, cellWidth, cellHeight } = this.#view();
    const fullWidth = `${Math.floor(left + columns.length * cellWidth)}px`;
    styled(this.#extent, { width: fullWidth, height: `${top + rows.length * cellHeight}px` });

    // The new extent may have resized the window.
    const view = this.#view();
    styled(this.#canvas, { width: `${view.width}px`, height: `${view.height}px` });
    const painter = new HeatPainter(blankContext(this.#canvas, view.width, view.height), view, this.#episodes);
    painter.cells(this.#quality.of, this.#dotReplays);
    for (const cell of this.#selected) painter.outline(cell, 2);
    if (this.#cursor) painter.outline(this.#cursor, 1);
    painter.labels();
  }

  /** @param {MouseEvent} event @returns {Cell | null} */
  #cellAt({ offsetX, offsetY }) {
    const view = this.#view();
    if (offsetX < view.left || offsetY < view.top) return null;
    const column = view.columns[Math.floor((offsetX - view.left + view.scrollLeft) / view.cellWidth)];
    const row = view.rows[Math.floor((offsetY - view.top + view.scrollTop) / view.cellHeight)];
    return row === undefined || column === undefined ? null : { row, column };
  }

  /** @param {Cell | null} cell */
  #choose(cell) {
    if (cell) this.#onChoose({ column: cell.column, rows: [cell.row] });
  }

  /** @param {Cell | null} cell */
  #point(cell) {
    this.#cursor = cell;
    this.#paint();
    if (!cell) return fill(this.#readout, "Choose a cell to see its episode.");
    const { agents, instances } = this.#episodes;
    const score = this.#episodes.score(cell);
    const result = verdictText(this.#episodes.verdict(cell) ?? "not played");
    const scored = score !== null && `, score ${numberText(score)}`;
    fill(this.#readout, name(agents[cell.row]), " on ", name(instances[cell.column]), `: ${result}`, scored);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const from = this.#cursor ?? this.#selected[0];
    const arrow = arrows[event.key];
    if (!from || this.#rows.length === 0 || !(arrow || event.key === "Enter")) return;
    event.preventDefault();
    if (!arrow) return this.#choose(from);

    const view = this.#view();
    const stride = event.shiftKey ? 10 : 1;
    const across = clamp(view.columns.indexOf(from.column) + stride * arrow[0], 0, view.columns.length - 1);
    const down = clamp(view.rows.indexOf(from.row) + stride * arrow[1], 0, view.rows.length - 1);
    const [x, y] = [across * view.cellWidth, down * view.cellHeight];
    this.#window.scrollTo(
      clamp(view.scrollLeft, x + view.cellWidth + view.left - view.width, x),
      clamp(view.scrollTop, y + view.cellHeight + view.top - view.height, y),
    );
    this.#point({ row: view.rows[down], column: view.columns[across] });
  }
}
