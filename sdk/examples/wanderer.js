// A micromouse in Node: arena run micromouse 'json:node wanderer.js'
// It explores depth first until it meets the goal, walks back, and then races along the way that it found.
"use strict";
const { createInterface } = require("node:readline");

/** @typedef {"up" | "right" | "down" | "left"} Side */
/** @typedef {{cell: {x: number, y: number}, run: number, on_goal: boolean} & Record<`open_${Side}`, number>} Observation */

/** @type {Record<Side, [number, number, Side]>} Each side's step, and the side that leads back. */
const sides = { up: [0, 1, "down"], right: [1, 0, "left"], down: [0, -1, "up"], left: [-1, 0, "right"] };
const seen = new Set();
/** @type {Side[]} From the start to where it stands. */
const path = [];
/** @type {Side[] | undefined} From the start to the goal. */
let route;

/** @param {Side | undefined} side */
const move = (side) => ({ direction: `DIRECTION_${side?.toUpperCase()}`, length: 1 });
const stepBack = () => move(sides[path.pop() ?? "up"][2]);

/** @param {Observation} now */
function act(now) {
  if (now.run === 2) return move(route?.shift());
  if (now.on_goal) route ??= [...path];
  if (route) return path.length > 0 ? stepBack() : { end_exploration: true };

  const { x, y } = now.cell;
  seen.add(`${x},${y}`);
  for (const side of /** @type {Side[]} */ (Object.keys(sides))) {
    if (now[`open_${side}`] === 0 || seen.has(`${x + sides[side][0]},${y + sides[side][1]}`)) continue;
    path.push(side);
    return move(side);
  }
  return stepBack();
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  // The first line has the briefing and the params, and is not answered.
  if (!("briefing" in message)) console.log(JSON.stringify(act(message)));
});
