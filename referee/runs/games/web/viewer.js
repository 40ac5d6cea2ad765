// Plays the drawings that a game from outside made, one after another.

/** @import { Replay, Still, Tone, Viewer } from "../../../../arena/core/web/viewer.js" */

/** @typedef {Still & { turn: number, actions: number, caption: string }} StoredFrame */
/** @typedef {{ frames: StoredFrame[], verdict: string }} Scene */

/** @param {string} verdict @returns {Tone} */
function toneOf(verdict) {
  if (verdict === "solved") return "good";
  return verdict === "failed" ? "caution" : "bad";
}

/** @param {Scene} scene @returns {Replay} */
function open({ frames, verdict }) {
  const steps = frames.length - 1;
  const lines = frames.map(({ text = "" }) => text.trimEnd().split("\n"));
  const longest = (/** @type {number[]} */ sizes) => sizes.reduce((a, b) => Math.max(a, b), 1);
  return {
    width: longest(lines.map((frame) => longest(frame.map((line) => [...line].length)))),
    height: longest(lines.map((frame) => frame.length)),
    steps,
    still: (step) => frames[step],
    frame: (step) => ({
      caption: { text: frames[step].caption || "The start", tone: step === steps ? toneOf(verdict) : undefined },
      figures: [["Turn", `${frames[step].turn} of ${frames[steps].turn}`]],
    }),
    stepOf(action) {
      const step = frames.findIndex((frame) => frame.actions >= action);
      return step < 0 ? steps : step;
    },
    marks: [],
    summary: [],
  };
}

/** @type {Viewer} */
export const viewer = { stepsPerSecond: 3, layers: [], legend: [], open };
