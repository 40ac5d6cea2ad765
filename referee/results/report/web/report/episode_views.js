import { fill, html } from "../common/dom.js";
import { menu } from "../common/widgets.js";
import { Episodes } from "./data.js";
import { headline } from "./episode_facts.js";
import { headToHead } from "./head_to_head.js";
import { heatMap } from "./heat_map.js";
import { firstReplay, queryOf, selectionIn } from "./selection.js";

/**
 * @import { Report } from "./data.js"
 * @import { Selection, Views } from "./selection.js"
 */

/** @param {Episodes} episodes @param {Selection} selection @param {(selection: Selection) => void} choose */
function rivalMenu(episodes, { column, rows: [row, rival] }, choose) {
  const { agents } = episodes;
  const others = [...agents.keys()].filter((other) => other !== row);
  const labels = others.map(
    (other) => agents[other] + (episodes.hasReplay({ row: other, column }) ? "" : " (no replay)"),
  );
  const choices = [rival === undefined ? "Side by side…" : "Alone", ...labels];
  return menu("Side by side with", choices, others.indexOf(rival) + 1, (index) =>
    choose({ column, rows: index === 0 ? [row] : [row, others[index - 1]] }),
  );
}

/**
 * The heat map and the head to head of a game of one seat.
 * @param {Report} report @param {(selection: Selection) => void} choose @returns {Promise<Views>}
 */
export async function episodeViews(report, choose) {
  const agents = report.results.standings.map((row) => row.agent);
  const episodes = await Episodes.load(report, agents);
  const map = heatMap(report, episodes, episodes.hasSomeReplays, ({ row, column }) => choose({ column, rows: [row] }));
  const tools = html("span");
  const hasPair = agents.length > 1 && episodes.played > 0;
  return {
    episodes,
    cards: episodes.played > 0 ? [map.element, ...(hasPair ? [headToHead(report, episodes, choose)] : [])] : [],
    picker: {
      tools,
      show: (selection) => fill(tools, agents.length > 1 && rivalMenu(episodes, selection, choose)),
      headline,
    },
    select: ({ column, rows }) => map.select(rows.map((row) => ({ row, column }))),
    filter: map.filter,
    first: (agent) => firstReplay(episodes, agent === undefined ? [...agents.keys()] : [agents.indexOf(agent)]),
    queryOf: (selection) => queryOf(episodes, selection),
    selectionIn: (query) => selectionIn(episodes, query),
  };
}
