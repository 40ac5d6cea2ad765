import { Field, between, cellName, directions } from "./field.js";

/**
 * @import { Frame, Pen, Remark, Replay, Viewer } from "../../core/web/viewer.js"
 * @import { Maze, Place, Pose } from "./field.js"
 */

/**
 * A step is the place where it ended, then the direction and the length that it asked for.
 * @typedef {{ maze: Maze, steps: number[][], run1: number, solved: boolean, bestRoute: Place[] }} Scene
 * @typedef {Pose & { length: number, blocked: boolean }} Stop
 */

const directionNames = ["up", "right", "down", "left"];

/** Where the mouse stands at each step, from step 0. @param {Scene} scene */
function stopsOf({ maze, steps }) {
  /** @type {Stop[]} */
  const stops = [{ place: maze.start, heading: 0, length: 0, blocked: false }];
  for (const [x, y, direction, length] of steps) {
    const { place, heading } = stops[stops.length - 1];
    const blocked = length > 0 && x === place[0] && y === place[1];
    stops.push({ place: [x, y], heading: length > 0 ? 2 * direction : heading, length, blocked });
  }
  return stops;
}

/** The nearest wall in each direction, which is what a mouse senses. @param {Field} field @param {Place} place */
function wallsInSight(field, [x, y]) {
  return directions.map(([across, up]) => {
    let reach = 1;
    while (!field.isWall([x + reach * across, y + reach * up])) reach += 2;
    return /** @type {Place} */ ([x + reach * across, y + reach * up]);
  });
}

/** @implements {Replay} */
class MouseReplay {
  #scene;
  #field;
  #stops;

  /** @param {Scene} scene */
  constructor(scene) {
    const field = new Field(scene.maze);
    this.#scene = scene;
    this.#field = field;
    this.#stops = stopsOf(scene);
    if (scene.run1 < scene.steps.length) {
      // Ending run 1 costs nothing, but every message counts it as a step.
      this.#stops.splice(scene.run1 + 1, 0, { ...this.#stops[scene.run1], length: 0, blocked: false });
    }
    this.#stops.forEach(({ place }, step) => wallsInSight(field, place).forEach((wall) => field.sense(wall, step)));
    this.width = field.width;
    this.height = field.height;
    this.steps = this.#stops.length - 1;
    /** @type {Replay["marks"]} */
    this.marks = this.#stops.flatMap(({ blocked }, step) => (blocked ? [{ step, tone: "bad" }] : []));
    if (scene.run1 < this.steps) this.marks.push({ step: scene.run1 + 1, tone: "caution" });
    this.summary = scene.solved ? [this.#raceRemark()] : [];
  }

  /** @param {number} action */
  stepOf(action) {
    return action;
  }

  /** @param {Pen} pen @param {number} time @param {Set<string>} layers */
  draw(pen, time, layers) {
    const field = this.#field;
    const { run1, bestRoute } = this.#scene;
    const step = Math.floor(time);
    const stop = this.#stops[step];
    const pose = between(stop, this.#stops[step + 1] ?? stop, time - step);
    const trail = [...this.#stops.slice(0, step + 1), pose].map(({ place }) => field.point(place));

    field.drawEnds(pen);
    if (layers.has("best")) field.drawBestRoute(pen, bestRoute);
    if (layers.has("run1")) pen.lines([trail.slice(0, run1 + 1)], { colour: "sky", width: 0.12 });
    pen.lines([trail.slice(run1)], { colour: "orange", width: 0.2 });
    for (const point of trail.slice(run1 + 2, -1)) pen.circle(point, 0.17, { colour: "orange" });
    if (time === step) {
      const rays = wallsInSight(field, stop.place).map((wall) => [field.point(stop.place), field.point(wall)]);
      pen.lines(rays, { colour: "muted", width: 0.04, dashed: true });
    }
    field.drawWalls(pen, step, layers.has("unsensed"));
    field.drawMouse(pen, pose, stop.blocked);
  }

  /** @param {number} step @returns {Frame} */
  frame(step) {
    const run1 = Math.min(step, this.#scene.run1);
    const run2 = Math.max(0, step - run1 - 1);
    const score = (run2 + (run1 + run2) / 30).toFixed(2);
    const figures = { "Run 1": run1, "Run 2": run2, [this.#scene.solved ? "Score" : "Score so far"]: score };
    return { caption: this.#caption(step), figures: Object.entries(figures) };
  }

  /** @param {Place} point */
  inspect(point) {
    return this.#field.nameAt(point);
  }

  /** @param {number} step @returns {Remark} */
  #caption(step) {
    const { place, heading, length, blocked } = this.#stops[step];
    if (step === 0) return { text: `At the start, ${cellName(place)}.` };
    if (step === this.#scene.run1 + 1) return { text: "Exploring ends, and the race begins." };
    const run = step <= this.#scene.run1 ? "Exploring" : "Racing";
    const move = `${directionNames[heading / 2]} ${length}`;
    if (blocked) return { text: `${run}: ${move} from ${cellName(place)} hits a wall and goes nowhere.`, tone: "bad" };
    const arrival = step === this.steps && this.#scene.solved ? ", the goal" : "";
    return { text: `${run}: ${length > 0 ? `${move} to` : "stays on"} ${cellName(place)}${arrival}.` };
  }

  /** @returns {Remark} */
  #raceRemark() {
    const [taken, fewest] = [this.#scene.steps.length - this.#scene.run1, this.#scene.bestRoute.length - 1];
    if (taken === fewest) return { text: `Run 2 took the fewest steps possible, ${fewest}.`, tone: "good" };
    return { text: `Run 2 took ${taken} steps, where the best route takes ${fewest}.`, tone: "caution" };
  }
}

/** @type {Viewer} */
export const viewer = {
  stepsPerSecond: 10,
  layers: [
    { id: "best", label: "Best route", shown: false },
    { id: "run1", label: "Run 1", shown: true },
    { id: "unsensed", label: "Unsensed walls", shown: true },
  ],
  legend: [
    { label: "run 1", colour: "sky", shape: "line" },
    { label: "run 2", colour: "orange", shape: "line" },
    { label: "best route", colour: "purple", shape: "line" },
    { label: "sensed wall", colour: "ink", shape: "line" },
    { label: "goal", colour: "green", shape: "square" },
  ],
  open: (scene) => new MouseReplay(scene),
};
