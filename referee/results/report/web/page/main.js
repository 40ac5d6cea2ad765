import { html } from "../common/dom.js";
import { card } from "../common/widgets.js";
import { matchViews } from "../matches/views.js";
import { StandingsTable } from "../standings/table.js";
import { readReport } from "../report/data.js";
import { EpisodePanel } from "../report/episode_panel.js";
import { episodeViews } from "../report/episode_views.js";
import { about, instancesLeftOut, masthead, warnings } from "../report/notices.js";

/**
 * @import { Viewer } from "../../../../../arena/core/web/viewer.js"
 * @import { Selection, Views } from "../report/selection.js"
 */

const fewEntrants = 8;

/** Builds the page from the data that it holds. @param {Viewer} [viewer] */
export async function start(viewer) {
  const report = readReport();
  const { standings } = report.results;
  /** @type {Views | undefined} */
  let views;
  /** @type {EpisodePanel | undefined} */
  let panel;

  /** @param {Selection | null | undefined} selection */
  async function show(selection) {
    if (!selection || !panel) return;
    views?.select(selection);
    await panel.show(selection);
  }

  /** @param {Selection | null | undefined} selection */
  async function choose(selection) {
    if (!selection || !panel) return;
    history.replaceState(null, "", `#${new URLSearchParams(views?.queryOf(selection))}`);
    await show(selection);
    panel.attend();
  }

  function followAddress() {
    const selection = views?.selectionIn(new URLSearchParams(location.hash.slice(1)));
    return selection ? choose(selection) : show(views?.first());
  }

  const table = new StandingsTable(report.game, (agent) => choose(views?.first(agent)));
  table.update(standings);
  const search = html("input", { type: "search", placeholder: "Find an entrant", "aria-label": "Find an entrant" });
  search.addEventListener("input", () => [table, views].forEach((part) => part?.filter(search.value)));

  const tables = html("div", { class: "tables" });
  tables.append(card("standings", "Standings", [standings.length > fewEntrants && search], table.element));
  const main = html("main", { class: "report", "aria-busy": "true" }, tables);
  document.body.prepend(html("div", { class: "page" }, masthead(report), ...warnings(report), main));

  views = await (report.game.seats > 1 ? matchViews : episodeViews)(report, choose);
  tables.append(...views.cards, about(report, views.episodes.played));
  const leftOut = instancesLeftOut(report);
  const limited = tables.querySelector("#heat-map") ?? views.cards.at(-1);
  if (leftOut) limited?.append(html("p", { class: "banner caution" }, leftOut));
  if (views.episodes.played > 0) {
    panel = new EpisodePanel(report, views.episodes, viewer, views.picker);
    main.append(panel.element);
    addEventListener("hashchange", followAddress);
  }
  await followAddress();
  main.removeAttribute("aria-busy");
}
