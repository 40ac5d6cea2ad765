/** @import { Colour, Frame, Pen, Point, Remark, Replay, Viewer } from "../../core/web/viewer.js" */

/**
 * @typedef {{ name: string, caption: string, rooms: number[], wrong: { index: number, rooms: number[] } | null }} Part
 * @typedef {{ headline: string, start: number, finish: number, width: number, height: number, centres: Point[],
 *   hallways: [number, number][], walled: boolean }} Maze
 * @typedef {Part & { before: number, length: number }} Phase A part, and the steps that show it room by room.
 */

const margin = 0.15;
/** So that a maze of three rooms is not blown up to fill the page. */
const leastWidth = 7;
/** @type {Record<string, { colour: Colour, width: number }>} */
const pathStrokes = { dfs: { colour: "orange", width: 0.36 }, bfs: { colour: "blue", width: 0.13 } };

/** A mistake that lies in what a list leaves out gets a step of its own. @param {Part[]} parts @returns {Phase[]} */
function phasesOf(parts) {
  let steps = 0;
  return parts.map((part) => {
    const length = Math.max(part.rooms.length, (part.wrong?.index ?? -1) + 1);
    steps += length;
    return { ...part, before: steps - length, length };
  });
}

/** Each side of a room that no hallway crosses. @param {Point[]} centres @param {Maze["hallways"]} hallways */
function wallsOf(centres, hallways) {
  const key = (/** @type {number} */ x, /** @type {number} */ y) => `${x.toFixed(2)} ${y.toFixed(2)}`;
  const doors = new Set(
    hallways.map(([a, b]) => key((centres[a][0] + centres[b][0]) / 2, (centres[a][1] + centres[b][1]) / 2)),
  );
  return centres.flatMap(([x, y]) =>
    [
      [0.5, 0],
      [0, 0.5],
      [-0.5, 0],
      [0, -0.5],
    ]
      .filter(([across, down]) => !doors.has(key(x + across, y + down)))
      .map(([across, down]) =>
        [1, -1].map((end) => /** @type {Point} */ ([x + across + end * down, y + down + end * across])),
      ),
  );
}

/** @implements {Replay} */
class MazeReplay {
  #maze;
  #centres;
  #outline;
  #phases;

  /** @param {{ maze: Maze, parts: Part[] }} scene */
  constructor({ maze, parts }) {
    this.width = Math.max(maze.width + 2 * margin, leastWidth, maze.height / 4);
    this.height = Math.max(maze.height + 2 * margin, this.width / 8);
    const [left, top] = [(this.width - maze.width) / 2, (this.height - maze.height) / 2];
    const centres = maze.centres.map(([x, y]) => /** @type {Point} */ ([left + x, top + y]));
    this.#maze = maze;
    this.#centres = centres;
    this.#outline = maze.walled ? wallsOf(centres, maze.hallways) : maze.hallways.map((ends) => this.#points(ends));
    this.#phases = phasesOf(parts);
    this.steps = this.#phases.reduce((sum, phase) => sum + phase.length, 0);
    /** @type {Replay["marks"]} */
    this.marks = this.#phases
      .filter((phase) => phase.length > 0)
      .map(({ before, length, wrong }) => ({
        step: before + (wrong ? wrong.index + 1 : length),
        tone: wrong ? "bad" : "good",
      }));
    const right = parts.filter((part) => part.caption && !part.wrong).map((part) => part.caption);
    /** @type {Remark[]} */
    this.summary = right.length > 0 ? [{ text: right.join(" · "), tone: "good" }] : [];
  }

  /** One action is the whole answer. */
  stepOf() {
    return this.steps;
  }

  /** @param {Pen} pen @param {number} time @param {Set<string>} layers */
  draw(pen, time, layers) {
    const phases = this.#phases.filter((phase) => layers.has(phase.name));
    const listed = (/** @type {Phase} */ phase) => phase.rooms.slice(0, Math.max(0, Math.floor(time) - phase.before));
    pen.lines(this.#outline, this.#maze.walled ? { colour: "ink", width: 0.07 } : { colour: "muted", width: 0.04 });
    for (const phase of phases) {
      if (phase.name in pathStrokes) this.#drawPath(pen, phase, listed(phase));
    }
    this.#drawRooms(pen, new Set(phases.filter((phase) => phase.name === "coloring").flatMap(listed)));
    for (const { wrong, before } of phases) {
      if (wrong && time > before + wrong.index) this.#drawMistake(pen, this.#points(wrong.rooms));
    }
  }

  /** @param {number} step @returns {Frame} */
  frame(step) {
    /** @type {Frame["figures"]} */
    const figures = this.#phases.map(({ name, before, rooms }) => [
      name,
      Math.max(0, Math.min(step - before, rooms.length)),
    ]);
    return { caption: this.#caption(step), figures };
  }

  /** @param {Point} point */
  inspect([x, y]) {
    const room = this.#centres.findIndex((centre) => Math.hypot(centre[0] - x, centre[1] - y) < 0.5);
    return room < 0 ? "" : `room ${room}`;
  }

  /** @param {number} step @returns {Remark} */
  #caption(step) {
    const phase = this.#phases.find(({ before, length }) => step > before && step <= before + length);
    if (!phase) return { text: `${this.#maze.headline}.` };
    const index = step - phase.before - 1;
    if (index === phase.rooms.length) return { text: `${phase.caption}.`, tone: "bad" };
    const room = `room ${phase.rooms[index]}`;
    if (index !== phase.wrong?.index) return { text: `${phase.name}: ${room}.` };
    return { text: `First wrong step, at ${room}. ${phase.caption}.`, tone: "bad" };
  }

  /** Without the rooms that do not exist. @param {number[]} rooms */
  #points(rooms) {
    return rooms.map((room) => this.#centres[room]).filter(Boolean);
  }

  /** From a mistake on, the path is dashed. @param {Pen} pen @param {Phase} phase @param {number[]} rooms */
  #drawPath(pen, { name, wrong }, rooms) {
    const sound = wrong?.index ?? rooms.length;
    const { colour, width } = pathStrokes[name];
    pen.lines([this.#points(rooms.slice(Math.max(sound - 1, 0)))], { colour, width: width / 2, dashed: true });
    pen.lines([this.#points(rooms.slice(0, sound))], { colour, width });
  }

  /** @param {Pen} pen @param {Set<number>} coloured */
  #drawRooms(pen, coloured) {
    const numbered = pen.pixels >= 30;
    const radius = numbered ? 0.27 : 0.16;
    this.#centres.forEach((centre, room) => {
      if (pen.pixels < 4 || !(numbered || coloured.has(room) || !this.#maze.walled)) return;
      pen.circle(centre, radius, { colour: coloured.has(room) ? "yellow" : "paper" });
      pen.circle(centre, radius, { colour: "muted", width: 0.02 });
      const size = room < 100 ? 0.27 : 0.21;
      if (numbered) pen.text(centre, String(room), { colour: coloured.has(room) ? "#16202c" : "ink", size });
    });
    const ring = Math.max(0.35, 5 / pen.pixels);
    pen.circle(this.#centres[this.#maze.start], ring, { colour: "green", width: ring / 4 });
    pen.square(this.#centres[this.#maze.finish], 2 * ring, { colour: "purple", width: ring / 4 }, ring / 4);
  }

  /** @param {Pen} pen @param {Point[]} points */
  #drawMistake(pen, points) {
    if (points.length === 0) return;
    const size = Math.max(0.2, 7 / pen.pixels);
    const [from, to = [from[0] + 2 * size, from[1] - 2 * size]] = points;
    const middle = /** @type {Point} */ ([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
    for (const room of points) pen.circle(room, 0.3, { colour: "red", width: 0.07 });
    pen.circle(middle, 1.25 * size, { colour: "paper" });
    pen.circle(middle, size, { colour: "red" });
    pen.cross(middle, 0.38 * size, { colour: "paper", width: size / 4 });
  }
}

/** @type {Viewer} */
export const viewer = {
  stepsPerSecond: 12,
  layers: ["dfs", "bfs", "coloring"].map((id) => ({ id, label: id, shown: true })),
  legend: [
    { label: "dfs", colour: "orange", shape: "line" },
    { label: "bfs", colour: "blue", shape: "line" },
    { label: "coloring", colour: "yellow", shape: "dot" },
    { label: "start", colour: "green", shape: "ring" },
    { label: "finish", colour: "purple", shape: "frame" },
    { label: "first wrong step", colour: "red", shape: "dot" },
  ],
  open: (scene) => new MazeReplay(scene),
};
