import { fill, html } from "../common/dom.js";
import { isFault, verdictText } from "../common/format.js";
import { button, name } from "../common/widgets.js";
import { Matrix } from "../matrix/matrix.js";
import { detailLine } from "../report/episode_facts.js";
import { resultRamp } from "./cross_table.js";

/**
 * @import { Cell } from "../report/data.js"
 * @import { Episode } from "../report/episode_facts.js"
 * @import { Selection } from "../report/selection.js"
 * @import { Meetings } from "./meetings.js"
 */

/** The top of the replay's panel: the matches of one pairing, and who sits where in the chosen one. */
export class MatchPicker {
  #meetings;
  #choose;
  /** @type {Selection} */
  #selection = { column: 0, rows: [0] };
  /** One entrant's, a row of the matrix each. @type {number[]} */
  #hands = [];
  /** @type {Matrix | null} */
  #matrix = null;
  #list = html("div", { class: "match-list" });
  #seats;

  /** @param {Meetings} meetings @param {(selection: Selection) => void} choose */
  constructor(meetings, choose) {
    this.#meetings = meetings;
    this.#choose = choose;
    this.#seats = Array.from({ length: meetings.seats }, (_, seat) => button({}, () => this.#sitAt(seat)));
    const seats = html("div", { class: "seats", role: "group", "aria-label": "Whose view to show" }, ...this.#seats);
    this.element = html("div", { class: "picker" }, this.#list, seats);
  }

  /** @param {Selection} selection */
  show(selection) {
    this.#selection = selection;
    const meetings = this.#meetings;
    const { column, rival } = selection;
    const [hand] = selection.rows;
    const entrant = meetings.owners[hand];
    const shared = rival === undefined ? undefined : meetings.duelsOf(entrant).get(rival)?.tables;
    const hands = meetings.handsOf(entrant, shared ?? [meetings.tableOf(hand)]);
    if (String(hands) !== String(this.#hands)) this.#listMatches(hands);
    const cell = { row: hands.indexOf(hand), column };
    this.#matrix?.select([cell]);
    this.#matrix?.reveal(cell);

    meetings.matchOf(hand).forEach((row, seat) => {
      this.#seats[seat].setAttribute("aria-pressed", String(row === hand));
      const label = html("small", {}, `Seat ${seat}`);
      fill(this.#seats[seat], label, " ", name(meetings.hands.agents[row]), " ", this.#badge({ row, column }));
    });
  }

  /** @param {Episode} episode */
  headline(episode) {
    const whose = html("p", { class: "hint" }, "As ", name(episode.agent), " saw it, with its log.");
    return html("div", { class: "headline" }, episode.replay && whose, detailLine(episode));
  }

  /** @param {Episode} episode */
  replayFlags({ cell: { row } }) {
    const against = (/** @type {string} */ rival) =>
      rival.startsWith("-") ? [`--against=${rival}`] : ["--against", rival];
    return [...this.#rivalsOf(row).flatMap(against), "--seat", String(row % this.#meetings.seats)];
  }

  /** @param {number} hand */
  #rivalsOf(hand) {
    const { agents } = this.#meetings.hands;
    const names = new Set(this.#meetings.matchOf(hand).map((other) => agents[other]));
    return [...names].filter((other) => other !== agents[hand]);
  }

  /** @param {number} seat */
  #sitAt(seat) {
    const { column, rows, rival } = this.#selection;
    const { owners } = this.#meetings;
    const hand = this.#meetings.matchOf(rows[0])[seat];
    this.#choose({ column, rows: [hand], rival: rival === owners[hand] ? owners[rows[0]] : rival, keepsStep: true });
  }

  /** @param {Cell} cell */
  #badge(cell) {
    const result = this.#meetings.result(cell) ?? "not played";
    const tones = { good: result === "won", bad: isFault(this.#meetings.hands.verdict(cell)) };
    const tone = Object.entries(tones).find(([, holds]) => holds)?.[0] ?? "";
    return html("span", { class: `badge ${tone}` }, verdictText(result));
  }

  /** @param {number[]} rows */
  #listMatches(rows) {
    const meetings = this.#meetings;
    const { hands } = meetings;
    const agent = hands.agents[rows[0]];
    const seatings = rows.map((row) =>
      meetings
        .matchOf(row)
        .map((hand) => hands.agents[hand])
        .join(" v "),
    );
    const oneTable = meetings.tableOf(rows[0]) === meetings.tableOf(rows[rows.length - 1]);
    const against = oneTable ? [" against ", name(this.#rivalsOf(rows[0]).join(", "))] : [" at these tables"];
    const handAt = (/** @type {Cell} */ { row, column }) => ({ row: rows[row], column });
    const dots = hands.hasSomeReplays ? " A dot marks a replay in this page." : "";
    this.#hands = rows;
    this.#matrix?.dispose();
    this.#matrix = new Matrix({
      label: "Orders of the seats by instances.",
      invitation: `Choose a match.${dots}`,
      rowNames: rows.map(
        (row) => `seat ${row % meetings.seats}${oneTable ? "" : ` v ${this.#rivalsOf(row).join(", ")}`}`,
      ),
      columnNames: hands.instances,
      numbersColumns: true,
      ramp: resultRamp,
      look(place) {
        const cell = handAt(place);
        const result = meetings.result(cell);
        if (result === null) return null;
        const [fault, dotted] = [isFault(hands.verdict(cell)), hands.hasSomeReplays && hands.hasReplay(cell)];
        return { shade: hands.score(cell) ?? 0, fault, dotted, text: result[0].toUpperCase() };
      },
      describe: (place) => [
        name(seatings[place.row]),
        " on ",
        name(hands.instances[place.column]),
        `: ${verdictText(meetings.result(handAt(place)) ?? "not played")}`,
      ],
      choose: ({ row, column }) => this.#choose({ column, rows: [rows[row]], rival: this.#selection.rival }),
    });
    this.#matrix.zoom(true);
    fill(this.#list, html("p", { class: "hint" }, "How ", name(agent), " did", ...against), this.#matrix.element);
  }
}
