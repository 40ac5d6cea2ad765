import { isFault } from "../common/format.js";
import { unpack } from "../common/packing.js";
import { Episodes } from "../report/data.js";

/** @import { Cell, Report } from "../report/data.js" */

/**
 * Entrants who play each instance in every rotation of the seats. An entrant is a row of the standings.
 * @typedef {object} Table
 * @property {number[]} players By seat in the first rotation. A gauntlet's host may be in several seats.
 * @property {number[]} points
 * @property {number} matches
 * @property {number[]} leads How often each finished ahead of each: a square, row by row.
 */

/**
 * @typedef {{ round: number, table: number | null, winner: number | null }} Pairing A bye has a winner and no table.
 * @typedef {{ won: number, drawn: number, lost: number, tables: number[] }} Duel
 */

/** What meetings.cpp writes. The rows of `hands` go table by table, rotation by rotation and seat by seat. */
export class Meetings {
  /** @param {Report} report */
  static async load(report) {
    /** @type {{ tables: [number[], number[], number, number[]][], rounds: [number, number | null, number | null][] }} */
    const data = await unpack("meetings");
    const { seats } = report.game;
    const tables = data.tables.map(([players, points, matches, leads]) => ({ players, points, matches, leads }));
    const pairings = data.rounds.map(([round, table, winner]) => ({ round, table, winner }));
    const agents = report.results.standings.map((row) => row.agent);
    const owners = tables.flatMap(({ players }) =>
      Array.from({ length: seats * seats }, (_, hand) => players[(Math.floor(hand / seats) + hand) % seats]),
    );
    const names = owners.map((owner) => agents[owner]);
    return new Meetings({ seats, agents, tables, pairings, owners, hands: await Episodes.load(report, names) });
  }

  /**
   * @param {{ seats: number, agents: string[], tables: Table[], pairings: Pairing[], owners: number[],
   *   hands: Episodes }} parts
   */
  constructor({ seats, agents, tables, pairings, owners, hands }) {
    this.seats = seats;
    this.agents = agents;
    this.tables = tables;
    this.pairings = pairings;
    /** Whose each hand is. */
    this.owners = owners;
    this.hands = hands;
    /** For each entrant, the tables that it sat at. @type {number[][]} */
    this.tablesOf = agents.map(() => []);
    tables.forEach(({ players }, table) => new Set(players).forEach((player) => this.tablesOf[player].push(table)));
  }

  /** @param {number} hand */
  tableOf(hand) {
    return Math.floor(hand / this.seats ** 2);
  }

  /** All the hands of this one's match, by seat. @param {number} hand */
  matchOf(hand) {
    return Array.from({ length: this.seats }, (_, seat) => hand - (hand % this.seats) + seat);
  }

  /** @param {number} entrant @param {number[]} tables */
  handsOf(entrant, tables = this.tablesOf[entrant]) {
    const size = this.seats ** 2;
    const all = tables.flatMap((table) => Array.from({ length: size }, (_, hand) => table * size + hand));
    return all.filter((hand) => this.owners[hand] === entrant);
  }

  /** How an entrant did against each rival that it met, on all instances. @param {number} entrant */
  duelsOf(entrant) {
    /** @type {Map<number, Duel>} */
    const duels = new Map();
    for (const table of this.tablesOf[entrant]) {
      const { players, matches, leads } = this.tables[table];
      const ownPlaces = [...players.keys()].filter((place) => players[place] === entrant);
      for (const [place, rival] of players.entries()) {
        if (rival === entrant) continue;
        const duel = duels.get(rival) ?? { won: 0, drawn: 0, lost: 0, tables: [] };
        duels.set(rival, duel);
        if (duel.tables.at(-1) !== table) duel.tables.push(table);
        for (const own of ownPlaces) {
          const [won, lost] = [leads[own * this.seats + place], leads[place * this.seats + own]];
          duel.won += won;
          duel.lost += lost;
          duel.drawn += matches - won - lost;
        }
      }
    }
    return duels;
  }

  /** "won", "drew", "lost", a place such as "2nd", a fault's verdict, or null if unplayed. @param {Cell} cell */
  result(cell) {
    const verdict = this.hands.verdict(cell);
    if (verdict === null || isFault(verdict)) return verdict;
    if (verdict === "solved") return "won";
    const scoreOf = (/** @type {number} */ row) => this.hands.score({ row, column: cell.column }) ?? 0;
    const ahead = this.matchOf(cell.row).filter((row) => scoreOf(row) > scoreOf(cell.row)).length;
    return (this.seats === 2 ? ["drew", "lost"] : ["drew", "2nd", "3rd"])[ahead] ?? `${ahead + 1}th`;
  }
}
