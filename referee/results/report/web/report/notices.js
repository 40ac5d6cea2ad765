// What the page says about the run, and about what it leaves out.
import { html } from "../common/dom.js";
import { counted, numberText } from "../common/format.js";
import { themeButton } from "../common/theme.js";
import { card, icon, name } from "../common/widgets.js";

/** @import { Report } from "./data.js" */

/** @param {Report} report */
export function masthead({ title, game, results }) {
  const settings = Object.entries(results.settings).filter(([, value]) => value !== "");
  const facts = [
    ...(title && title !== results.game ? [results.game] : []),
    counted(results.standings.length, "entrant"),
    counted(results.instances, "instance"),
    game.lowerIsBetter ? "lower is better" : "higher is better",
    ...settings.map(([key, value]) => `${key}=${value}`),
  ];
  return html(
    "header",
    { class: "masthead" },
    html("p", { class: "brand" }, icon("podium"), "Arena"),
    html("h1", {}, title || results.game),
    html("ul", { class: "chips" }, ...facts.map((fact) => html("li", {}, fact))),
    themeButton(),
  );
}

/** @param {Report} report */
export function warnings({ results }) {
  /** @param {string} tone @param {string} lead @param {string} text */
  const banner = (tone, lead, text) => html("p", { class: `banner ${tone}`, role: "note" }, html("b", {}, lead), text);
  const missing = results.standings.reduce((sum, row) => sum + results.instances - row.episodes, 0);
  return [
    results.hidden && banner("bad", "Confidential. ", "This page gives away a hidden set. Do not publish it."),
    missing > 0 && banner("caution", "Incomplete. ", `The scores lack ${counted(missing, "episode")}.`),
    results.reuse_process && banner("caution", "Not a fair contest. ", "Agents kept their processes between episodes."),
  ];
}

/** Null when the page holds every instance. @param {Report} report */
export function instancesLeftOut({ results, grid }) {
  if (grid.instances.length === results.instances) return null;
  const shown = `${numberText(grid.instances.length)} of the ${numberText(results.instances)} instances`;
  return `Only ${shown} are in this page, from the start of the set. The standings count them all.`;
}

/** @param {Report["replays"]} replays @param {number} played */
function replaysEmbedded({ cells, sample, named, full }, played) {
  if (cells.length === played) return "Every episode shown has its replay in this page.";
  const sources = [
    ...(named.length ? [`those asked for (${named.join(", ")})${full ? ", until the page was full" : ""}`] : []),
    ...(sample ? ["a sample of each entrant’s worst episode and the first instances"] : []),
  ];
  const which = cells.length > 0 ? `: ${sources.join(", and ")}` : "";
  return `This page holds the replays of ${numberText(cells.length)} of its ${counted(played, "episode")}${which}.`;
}

/** @param {Report} report */
function skippedList({ results: { skipped }, skippedCount }) {
  const items = skipped.map(({ instance, reason }) => html("li", {}, name(instance), `: ${reason}`));
  const more = skippedCount > skipped.length && html("li", {}, `and ${numberText(skippedCount - skipped.length)} more`);
  const summary = html("summary", {}, `${counted(skippedCount, "instance")} skipped`);
  return html("details", {}, summary, html("ul", {}, ...items, more));
}

/** @param {Report} report @param {number} played */
export function about(report, played) {
  const command = html("code", {}, "arena leaderboard DIR --format html --replays all|unsolved|AGENT@INSTANCE");
  const { confinement } = report.results;
  return card(
    "about",
    "About this report",
    [],
    html("p", {}, "A score is the mean over all instances, and a fault counts as the game’s worst score."),
    html("p", {}, replaysEmbedded(report.replays, played)),
    report.replays.cells.length < played && html("p", {}, "To choose others: ", command),
    confinement && html("p", {}, `Confinement: ${confinement}.`),
    report.skippedCount > 0 && skippedList(report),
  );
}
