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

/**
 * A game's own viewer, for which the drawings stand in if it fails to load or to open.
 * @param {() => Viewer} load
 * @returns {{ viewer: Viewer }}
 */
export function withFallback(load) {
  /** @param {Scene} scene @param {unknown} error @returns {Replay} */
  const instead = ({ frames, verdict }, error) => ({
    ...open({ frames: frames.length > 0 ? frames : [{ turn: 0, actions: 0, caption: "" }], verdict }),
    summary: [{ text: `The game’s viewer.js failed: ${error}`, tone: "bad" }],
  });
  try {
    const own = load();
    const openOwn = (/** @type {Scene} */ scene) => {
      try {
        return own.open(scene);
      } catch (error) {
        return instead(scene, error);
      }
    };
    return { viewer: { ...viewer, ...own, open: openOwn } };
  } catch (error) {
    return { viewer: { ...viewer, open: (scene) => instead(scene, error) } };
  }
}
