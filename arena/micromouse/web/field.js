// The maze and the mouse, as both mouse games draw them.

/** @import { Pen, Point } from "../../core/web/viewer.js" */

/**
 * A place is in half cells from the bottom left. Both coordinates are odd in a cell's middle, and one at a wall.
 * @typedef {Point} Place
 * @typedef {{ width: number, height: number, openSides: string, start: Place, goals: Place[] }} Maze
 * @typedef {{ place: Place, heading: number }} Pose The heading is in eighths of a turn, clockwise from up.
 */

const margin = 0.15;
/** Up, right, down and left. @type {Point[]} */
export const directions = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];

/** "(3,4)". @param {Place} place */
export const cellName = ([x, y]) => `(${x >> 1},${y >> 1})`;

/** The pose `share` of the way from one to the next, turning the short way round. */
export function between(/** @type {Pose} */ from, /** @type {Pose} */ to, /** @type {number} */ share) {
  const [x, y] = [0, 1].map((axis) => from.place[axis] + share * (to.place[axis] - from.place[axis]));
  const turn = ((to.heading - from.heading + 12) % 8) - 4;
  return /** @type {Pose} */ ({ place: [x, y], heading: from.heading + Math.min(1, 3 * share) * turn });
}

export class Field {
  #maze;
  /** The walls inside the outer one, and the step at which each was first sensed. */
  #inner = /** @type {Map<string, { place: Place, sensedAt: number }>} */ (new Map());

  /** @param {Maze} maze */
  constructor(maze) {
    this.#maze = maze;
    this.width = maze.width + 2 * margin;
    this.height = maze.height + 2 * margin;
    [...maze.openSides].forEach((digit, index) => {
      const [x, y] = [2 * Math.floor(index / maze.height) + 1, 2 * (index % maze.height) + 1];
      directions.slice(0, 2).forEach(([across, up], side) => {
        const place = /** @type {Place} */ ([x + across, y + up]);
        const open = (parseInt(digit, 16) >> side) & 1;
        if (!open && !this.#isOuter(place)) this.#inner.set(String(place), { place, sensedAt: Infinity });
      });
    });
  }

  /** @param {Place} place */
  isWall(place) {
    return this.#isOuter(place) || this.#inner.has(String(place));
  }

  /** @param {Place} place @param {number} step */
  sense(place, step) {
    const wall = this.#inner.get(String(place));
    if (wall) wall.sensedAt = Math.min(wall.sensedAt, step);
  }

  /** Where a place lies in the picture. @param {Place} place @returns {Point} */
  point([x, y]) {
    return [margin + x / 2, margin + this.#maze.height - y / 2];
  }

  /** The name of the cell at a point of the picture. @param {Point} point */
  nameAt([x, y]) {
    const place = /** @type {Place} */ ([2 * (x - margin), 2 * (this.#maze.height + margin - y)]);
    return this.#isOuter(place) ? "" : cellName(place);
  }

  /** @param {Place} place @returns {Point[]} */
  wallEnds([x, y]) {
    const [across, up] = [x % 2, y % 2];
    return [this.point([x - across, y - up]), this.point([x + across, y + up])];
  }

  /** @param {Pen} pen */
  drawEnds(pen) {
    for (const goal of this.#maze.goals) pen.square(this.point(goal), 1, { colour: "green", opacity: 0.3 });
    pen.circle(this.point(this.#maze.start), 0.3, { colour: "muted", width: 0.06 });
  }

  /** @param {Pen} pen @param {number} step @param {boolean} withUnsensed */
  drawWalls(pen, step, withUnsensed) {
    const walls = (/** @type {boolean} */ sensed) =>
      [...this.#inner.values()]
        .filter((wall) => wall.sensedAt <= step === sensed)
        .map((wall) => this.wallEnds(wall.place));
    if (withUnsensed) pen.lines(walls(false), { colour: "faint", width: 0.06 });
    const [right, bottom] = [this.width - margin, this.height - margin];
    /** @type {Point[]} */
    const outer = [
      [margin, margin],
      [right, margin],
      [right, bottom],
      [margin, bottom],
      [margin, margin],
    ];
    pen.lines([outer, ...walls(true)], { colour: "ink", width: 0.09 });
  }

  /** @param {Pen} pen @param {Place[]} route */
  drawBestRoute(pen, route) {
    pen.lines([route.map((place) => this.point(place))], { colour: "purple", width: 0.5, opacity: 0.4 });
  }

  /** @param {Pen} pen @param {Pose} pose @param {boolean} crashed */
  drawMouse(pen, { place, heading }, crashed) {
    const [x, y] = this.point(place);
    const size = Math.max(0.36, 4 / pen.pixels);
    /** @param {number} eighths @param {number} reach @returns {Point} */
    const corner = (eighths, reach) => {
      const angle = ((heading + eighths) * Math.PI) / 4;
      return [x + reach * size * Math.sin(angle), y - reach * size * Math.cos(angle)];
    };
    pen.circle([x, y], size, { colour: crashed ? "red" : "ink" });
    pen.polygon([corner(0, 0.72), corner(3, 0.66), corner(4, 0.2), corner(5, 0.66)], { colour: "paper" });
    if (crashed) pen.cross(corner(0, 1.4), 0.14, { colour: "red", width: 0.09 });
  }

  /** @param {Place} place */
  #isOuter([x, y]) {
    return x <= 0 || y <= 0 || x >= 2 * this.#maze.width || y >= 2 * this.#maze.height;
  }
}
