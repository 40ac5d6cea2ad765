/** @typedef {{ winRate: boolean, lowerIsBetter: boolean, seats?: number }} Scoring */

/** A mean, to as many places as on the command line. @param {number} score @param {Scoring} scoring */
export function scoreText(score, scoring) {
  if (scoring.winRate) return `${(100 * score).toFixed(2)}%`;
  return score.toFixed(!scoring.lowerIsBetter && Math.abs(score) <= 1 ? 3 : 2);
}

const [coarse, fine] = [2, 3].map((places) => new Intl.NumberFormat("en", { maximumFractionDigits: places }));

/** @param {number} value */
export const numberText = (value) => (Math.abs(value) < 1 ? fine : coarse).format(value);

/** @param {number} count @param {string} noun */
export const counted = (count, noun, plural = `${noun}s`) => `${numberText(count)} ${count === 1 ? noun : plural}`;

/** Whether an episode ended otherwise than by the game's own course. @param {string | null} verdict */
export const isFault = (verdict) => verdict !== null && verdict !== "solved" && verdict !== "failed";

/** The indices of the names that hold `text`, in any case. @param {string[]} names @param {string} text */
export const found = (names, text) =>
  [...names.keys()].filter((at) => names[at].toLowerCase().includes(text.toLowerCase()));

/** @param {string} verdict */
export const verdictText = (verdict) => verdict.replaceAll("_", " ");

/** @param {number} seconds */
export function secondsText(seconds) {
  return seconds < 1 ? `${numberText(Number((1000 * seconds).toPrecision(2)))} ms` : `${seconds.toFixed(1)} s`;
}

/** A word that a POSIX shell reads back unchanged. @param {string} word */
export function shellWord(word) {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
