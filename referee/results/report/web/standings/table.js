import { fill, html, styled } from "../common/dom.js";
import { numberText, scoreText, secondsText, verdictText } from "../common/format.js";
import { scaleFor } from "../common/scale.js";
import { button, name } from "../common/widgets.js";

/** @import { Scoring } from "../common/format.js" */

/**
 * A row of `arena leaderboard --format json`.
 * @typedef {object} Standing
 * @property {number} rank
 * @property {string} agent
 * @property {number | null} score
 * @property {[number, number] | null} ci95
 * @property {number} episodes
 * @property {number} solved
 * @property {Record<string, number>} faults
 * @property {number} cpu_seconds
 * @property {boolean} close_to_next
 * @property {boolean} confined
 */

/**
 * `key` sorts upward on the first click, so it is negated where more comes first.
 * @typedef {{ id: string, label: string, key?: (row: Standing) => number | string }} Column
 */

const rowsAtFirst = 15;
const collator = new Intl.Collator("en", { numeric: true });

/** @param {Standing} row */
const faultCount = (row) => Object.values(row.faults).reduce((sum, count) => sum + count, 0);

/**
 * Where lower is better, faults score far off and would crush every other interval into a dot, so they go off the axis.
 * @param {Standing[]} rows
 * @param {Scoring} scoring
 */
function axisFor(rows, scoring) {
  const scores = rows.flatMap((row) => row.score ?? []).sort((a, b) => a - b);
  const farOff = scoring.lowerIsBetter ? 8 * scores[(scores.length - 1) >> 1] : Infinity;
  return scaleFor(rows.flatMap(({ score, ci95 }) => (ci95 && score !== null && score <= farOff ? ci95 : [])));
}

/** @type {Column[]} */
const columns = [
  { id: "rank", label: "#", key: (row) => row.rank },
  { id: "agent", label: "Entrant", key: (row) => row.agent },
  { id: "score", label: "Score", key: (row) => row.rank },
  { id: "interval", label: "95% interval" },
  { id: "solved", label: "Solved", key: (row) => -row.solved },
  { id: "faults", label: "Faults", key: (row) => -faultCount(row) },
  { id: "cpu", label: "CPU", key: (row) => row.cpu_seconds },
];

/** The standings with their intervals drawn. Its order and filter outlast `update`, for a board that is live. */
export class StandingsTable {
  #scoring;
  #onChoose;
  /** @type {Standing[]} */
  #rows = [];
  #sorted = columns[0];
  #reversed = false;
  #filter = "";
  #showAll = false;
  #body = html("tbody");
  #foot = html("footer", { class: "hint" });
  #headings;

  /** @param {Scoring} scoring @param {(agent: string) => void} [onChoose] Makes the names buttons. */
  constructor(scoring, onChoose) {
    this.#scoring = scoring;
    this.#onChoose = onChoose;
    this.#headings = columns.map((column) => this.#heading(column));
    const head = html("thead", {}, html("tr", {}, ...this.#headings));
    const table = html("table", { class: "standings" }, head, this.#body);
    this.element = html("div", {}, html("div", { class: "scrolls" }, table), this.#foot);
  }

  /** @param {Standing[]} rows */
  update(rows) {
    this.#rows = rows;
    this.#render();
  }

  /** Shows only the entrants whose names hold `text`. @param {string} text */
  filter(text) {
    this.#filter = text.toLowerCase();
    this.#render();
  }

  /** @param {Column} column */
  #heading(column) {
    const sort = () => {
      this.#reversed = this.#sorted === column && !this.#reversed;
      this.#sorted = column;
      this.#render();
    };
    const label = column.id === "score" && this.#scoring.winRate ? "Win rate" : column.label;
    return html("th", { scope: "col", class: column.id }, column.key ? button({ class: "bare" }, sort, label) : label);
  }

  #ordered() {
    const key = this.#sorted.key ?? (() => 0);
    const rows = this.#rows.filter((row) => row.agent.toLowerCase().includes(this.#filter));
    return rows.sort((one, other) => {
      const [a, b] = this.#reversed ? [key(other), key(one)] : [key(one), key(other)];
      return typeof a === "number" ? a - Number(b) : collator.compare(a, String(b));
    });
  }

  #render() {
    const ordered = this.#ordered();
    const shown = this.#showAll ? ordered : ordered.slice(0, rowsAtFirst);
    const scale = axisFor(shown, this.#scoring);
    fill(this.#body, ...shown.map((row) => this.#row(row, scale.share)));
    this.#markSortedColumn();

    const showAll = () => {
      this.#showAll = true;
      this.#render();
    };
    fill(
      this.#foot,
      shown.length < ordered.length && button({}, showAll, `Show all ${numberText(ordered.length)}`),
      shown.length === 0 && html("span", {}, this.#filter ? "No entrant has such a name." : "No entrants yet."),
      shown.some((row) => row.close_to_next) && html("span", {}, "≈ Too close to the next entrant to call."),
      scale.logarithmic && html("span", {}, "Intervals are drawn on a logarithmic scale."),
    );
  }

  #markSortedColumn() {
    const { id } = this.#sorted;
    const moreFirst = id === "solved" || id === "faults" || (id === "score" && !this.#scoring.lowerIsBetter);
    for (const heading of this.#headings) heading.removeAttribute("aria-sort");
    const direction = moreFirst === this.#reversed ? "ascending" : "descending";
    this.#headings[columns.indexOf(this.#sorted)].setAttribute("aria-sort", direction);
  }

  /** @param {Standing} row @param {(score: number) => number} share */
  #row(row, share) {
    const onChoose = this.#onChoose;
    const entrant = onChoose ? button({ class: "bare" }, () => onChoose(row.agent), name(row.agent)) : name(row.agent);
    const faults = Object.entries(row.faults).map(([verdict, count]) => `${count} ${verdictText(verdict)}`);
    const medal = row.solved > 0 && row.rank <= 3 ? `place medal-${row.rank}` : "place";
    const close = html("span", { class: "close" }, row.close_to_next && "≈");
    return html(
      "tr",
      {},
      html("td", { class: "rank" }, html("span", { class: medal }, String(row.rank))),
      html("th", { class: "agent", scope: "row" }, entrant, !row.confined && html("small", {}, "unconfined")),
      html("td", { class: "score" }, row.score === null ? "–" : scoreText(row.score, this.#scoring), close),
      html("td", { class: "interval" }, this.#interval(row, share)),
      html("td", { class: "solved" }, numberText(row.solved), html("small", {}, `/${numberText(row.episodes)}`)),
      html(
        "td",
        { class: faults.length ? "faults some" : "faults", title: faults.join(", ") },
        numberText(faultCount(row)),
      ),
      html("td", { class: "cpu" }, secondsText(row.cpu_seconds)),
    );
  }

  /** @param {Standing} row @param {(score: number) => number} share */
  #interval({ score, ci95 }, share) {
    if (score === null || !ci95) return null;
    const text = ci95.map((end) => scoreText(end, this.#scoring)).join(" – ");
    const whisker = html("div", { class: share(score) > 1 ? "whisker beyond" : "whisker", "aria-hidden": "true" });
    const places = { "--low": Math.max(0, share(ci95[0])), "--mean": share(score), "--high": share(ci95[1]) };
    return html("div", { title: text }, styled(whisker, places), html("small", {}, text));
  }
}
