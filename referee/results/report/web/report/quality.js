/** @import { Cell, Report, Results } from "./data.js" */

/**
 * A ratio says nothing of scores that reach 0 or lie below it, so those are measured from the game's worst.
 * @param {number} score @param {number} top @param {Report["game"]} game
 */
function shareOf(score, top, { lowerIsBetter, lowestScore, highestScore }) {
  if (!lowerIsBetter) return (score - lowestScore) / (top - lowestScore);
  return top > 0 || highestScore === null ? top / score : (highestScore - score) / (highestScore - top);
}

/**
 * Puts every score between 0 and 1, the best. Where a game has no top score, instances differ more than entrants do,
 * so a score is set against the best on its instance.
 * @param {Report["game"]} game
 * @param {Results} episodes
 */
export function measureQuality(game, episodes) {
  const relative = game.lowerIsBetter || game.highestScore === null;
  const columns = episodes.instances.map((_, column) =>
    episodes.agents.map((_, row) => episodes.score({ row, column })).filter((score) => score !== null),
  );
  const best = columns.map((scores) => {
    if (!relative) return game.highestScore ?? 1;
    return game.lowerIsBetter ? Math.min(...scores) : Math.max(...scores);
  });
  const totals = columns.map((scores) => scores.reduce((sum, score) => sum + score, 0) / (scores.length || 1));

  return {
    relative,
    /** @param {Cell} cell */
    of(cell) {
      const score = episodes.score(cell) ?? 0;
      const top = best[cell.column];
      if (score === top) return 1;
      const share = Math.max(0, Math.min(1, shareOf(score, top, game)));
      // Good entrants lie within a few tenths of the best, so that end of the scale is stretched.
      return relative ? share ** 3 : share;
    },
    /** The columns, from the worst mean score to the best. */
    hardestFirst: [...totals.keys()].sort((a, b) => (totals[a] - totals[b]) * (game.lowerIsBetter ? -1 : 1)),
  };
}
