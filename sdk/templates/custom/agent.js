// An agent that takes the listed actions in turn. The game's README says what else an observation holds.
// A program in any language can do the same: it reads a JSON object a line, and answers each but the first.
"use strict";
const { createInterface } = require("node:readline");

let steps = 0;

/** @param {{actions: unknown[]}} observation */
function act(observation) {
  return observation.actions[steps++ % observation.actions.length];
}

let briefed = false;
createInterface({ input: process.stdin }).on("line", (line) => {
  // The first line has the briefing, which the game tells before play, and the params.
  if (briefed) console.log(JSON.stringify({ action: act(JSON.parse(line)) }));
  briefed = true;
});
