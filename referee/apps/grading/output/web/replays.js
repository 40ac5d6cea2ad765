import { fill } from "../../../../results/report/web/common/dom.js";
import { unpackText } from "../../../../results/report/web/common/packing.js";
import { Player } from "../../../../results/report/web/player/player.js";
import { start as startPage } from "./page.js";

/** @import { Replay, Viewer } from "../../../../../arena/core/web/viewer.js" */

/** The marked step whose caption speaks of `metric`. @param {Replay} replay @param {string} metric */
function stepAbout(replay, metric) {
  return replay.marks.find(({ step }) => replay.frame(step).caption.text.includes(metric))?.step ?? replay.steps;
}

/** @param {HTMLElement} place @param {Record<string, Viewer>} viewers */
async function addPlayer(place, viewers) {
  const { game = "", scene: packed = "", log, metric } = place.dataset;
  const scene = await unpackText(packed);
  const player = new Player(viewers[game], [{ scene, log_steps: log ? await unpackText(log) : [] }]);
  fill(place, player.element);
  if (metric) player.seek(stepAbout(viewers[game].open(scene), metric));
}

/** @param {Record<string, Viewer>} viewers By game. */
export async function start(viewers) {
  startPage();
  const places = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-scene]"));
  await Promise.all([...places].map((place) => addPlayer(place, viewers)));
}
