import { html } from "../common/dom.js";
import { card } from "../common/widgets.js";
import { StandingsTable } from "../standings/table.js";
import { Episodes, readReport } from "./data.js";
import { EpisodePanel } from "./episode_panel.js";
import { headToHead } from "./head_to_head.js";
import { HeatMap } from "./heat_map.js";
import { about, instancesLeftOut, masthead, warnings } from "./notices.js";
import { firstReplay, readAddress, writeAddress } from "./selection.js";

/**
 * @import { Viewer } from "../../../../../arena/core/web/viewer.js"
 * @import { Report } from "./data.js"
 * @import { Selection } from "./selection.js"
 */

const fewEntrants = 8;

/**
 * The heat map, the head to head and the episode panel, which share one selection.
 * @param {Report} report
 * @param {Episodes} episodes
 * @param {Viewer | undefined} viewer
 */
function explorer(report, episodes, viewer) {
  const heatMap = new HeatMap(report, episodes, choose);
  const panel = new EpisodePanel(report, episodes, viewer, choose);
  const leftOut = instancesLeftOut(report);
  if (leftOut) heatMap.element.append(html("p", { class: "banner caution" }, leftOut));

  /** @param {Selection} selection */
  function show(selection) {
    heatMap.select(selection);
    return panel.show(selection);
  }

  /** @param {Selection} selection */
  async function choose(selection) {
    writeAddress(episodes, selection);
    await show(selection);
    panel.attend();
  }

  function followAddress() {
    const selection = readAddress(episodes);
    return selection ? choose(selection) : show(firstReplay(episodes, [...episodes.agents.keys()]));
  }

  return {
    heatMap,
    panel,
    pair: episodes.agents.length > 1 ? [headToHead(report, episodes, choose)] : [],
    followAddress,
    chooseAgent: (/** @type {string} */ agent) => choose(firstReplay(episodes, [episodes.agents.indexOf(agent)])),
  };
}

/** Builds the page from the data that it holds. @param {Viewer} [viewer] */
export async function start(viewer) {
  const report = readReport();
  const { standings } = report.results;
  const table = new StandingsTable(report.game, (agent) => parts?.chooseAgent(agent));
  table.update(standings);
  const search = html("input", { type: "search", placeholder: "Find an entrant", "aria-label": "Find an entrant" });
  search.addEventListener("input", () => [table, parts?.heatMap].forEach((part) => part?.filter(search.value)));

  const tables = html("div", { class: "tables" });
  tables.append(card("standings", "Standings", [standings.length > fewEntrants && search], table.element));
  const main = html("main", { class: "report", "aria-busy": "true" }, tables);
  document.body.prepend(html("div", { class: "page" }, masthead(report), ...warnings(report), main));

  /** @type {ReturnType<typeof explorer> | undefined} */
  let parts;
  const episodes = await Episodes.load(report);
  if (episodes.played > 0) {
    parts = explorer(report, episodes, viewer);
    tables.append(parts.heatMap.element, ...parts.pair);
    main.append(parts.panel.element);
    addEventListener("hashchange", parts.followAddress);
  }
  tables.append(about(report, episodes.played));
  await parts?.followAddress();
  main.removeAttribute("aria-busy");
}
