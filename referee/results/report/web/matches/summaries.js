import { isFault } from "../common/format.js";

/**
 * @import { Cell } from "../report/data.js"
 * @import { Meetings } from "./meetings.js"
 */

/** An entrant's matches on an instance as one result: its mean share, with the verdict and replay of the worst. */
export class Summaries {
  #hands;
  #cells;

  /** @param {Meetings} meetings */
  constructor({ seats, agents, owners, hands }) {
    this.#hands = hands;
    this.agents = agents;
    this.instances = hands.instances;
    this.#cells = hands.instances.map((_, column) => {
      const cells = agents.map(() => ({ points: 0, matches: 0, worst: -1, merit: Infinity }));
      owners.forEach((owner, row) => {
        const score = hands.score({ row, column });
        if (score === null) return;
        const merit = isFault(hands.verdict({ row, column })) ? -1 : score;
        const cell = cells[owner];
        cell.points += score;
        ++cell.matches;
        // Of equals at one table it takes the lowest seat, as `arena replay` does.
        const sameTable = Math.floor(row / seats ** 2) === Math.floor(cell.worst / seats ** 2);
        const sitsEarlier = merit === cell.merit && sameTable && row % seats < cell.worst % seats;
        if (merit < cell.merit || sitsEarlier) Object.assign(cell, { worst: row, merit });
      });
      return cells;
    });
  }

  /** As a cell of the hands; null if it has played none. @param {Cell} cell */
  worst({ row, column }) {
    const { worst } = this.#cells[column][row];
    return worst < 0 ? null : { row: worst, column };
  }

  /** @param {Cell} cell */
  verdict(cell) {
    const worst = this.worst(cell);
    return worst && this.#hands.verdict(worst);
  }

  /** @param {Cell} cell */
  score({ row, column }) {
    const { points, matches } = this.#cells[column][row];
    return matches > 0 ? points / matches : null;
  }

  /** @param {Cell} cell */
  hasReplay(cell) {
    const worst = this.worst(cell);
    return worst !== null && this.#hands.hasReplay(worst);
  }
}
