/** @import { Episodes } from "./data.js" */

/**
 * One instance, and the entrant or two shown on it. It lives in the page's address, so that it can be linked to.
 * @typedef {{ column: number, rows: number[] }} Selection
 */

/** @param {Episodes} episodes @param {Selection} selection */
export function writeAddress({ agents, instances }, { column, rows }) {
  const query = new URLSearchParams([...rows.map((row) => ["agent", agents[row]]), ["instance", instances[column]]]);
  history.replaceState(null, "", `#${query}`);
}

/** @param {Episodes} episodes @returns {Selection | null} */
export function readAddress({ agents, instances }) {
  const query = new URLSearchParams(location.hash.slice(1));
  const rows = query
    .getAll("agent")
    .map((agent) => agents.indexOf(agent))
    .filter((row) => row >= 0);
  const column = instances.indexOf(query.get("instance") ?? "");
  return rows.length > 0 && column >= 0 ? { column, rows: rows.slice(0, 2) } : null;
}

/**
 * The first episode with a replay, of the best entrant that has one.
 * @param {Episodes} episodes
 * @param {number[]} rows The entrants to look through.
 * @returns {Selection}
 */
export function firstReplay(episodes, rows) {
  for (const row of rows) {
    const column = episodes.instances.findIndex((_, index) => episodes.hasReplay({ row, column: index }));
    if (column >= 0) return { column, rows: [row] };
  }
  return { column: 0, rows: [rows[0]] };
}
