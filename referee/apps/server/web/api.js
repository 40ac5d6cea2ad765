/**
 * @typedef {object} Tournament
 * @property {string} title
 * @property {string} game
 * @property {boolean} win_rate
 * @property {boolean} lower_is_better
 * @property {number} instances
 * @property {boolean} open
 * @property {string | null} deadline
 * @property {string | null} frozen_at
 * @property {boolean} final_released
 * @property {number} upload_limit_bytes
 */

/** @typedef {{ position: number, instance: string, verdict: string, score: number, detail: string }} Episode */

/**
 * @typedef {object} Result
 * @property {string} score_text
 * @property {Record<string, number>} verdicts
 * @property {string | null} build_error
 */

/**
 * @typedef {object} Submission
 * @property {number} id
 * @property {string} file
 * @property {string} received
 * @property {string} state
 * @property {number} ahead
 * @property {[number, number]} progress
 * @property {Result | null} result
 */

/** @typedef {{ name: string, shown_as: string, quota_left: number, submissions: Submission[] }} Me */

export class Refusal extends Error {
  /** @param {number} status @param {string} reason */
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

/** The token lasts as long as the tab, so that it is not left behind on a shared computer. */
export const token = {
  get: () => sessionStorage.getItem("arena-token") ?? "",
  set: (/** @type {string} */ value) => sessionStorage.setItem("arena-token", value),
};

/** The address is relative, for a server under a proxy's sub-path. @param {string} route @param {Blob} [body] */
export async function request(route, body) {
  /** @type {Record<string, string>} */
  const headers = token.get() ? { Authorization: `Bearer ${encodeURIComponent(token.get())}` } : {};
  const response = await fetch(`api/v1/${route}`, { method: body ? "POST" : "GET", headers, body });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: `the server answered ${response.status}` }));
  throw new Refusal(response.status, error);
}

/** @param {string} route @param {Blob} [body] */
export async function call(route, body) {
  return (await request(route, body)).json();
}

/** @param {unknown} error */
export function reasonOf(error) {
  const reason = error instanceof Refusal ? error.message : "the server cannot be reached";
  return `${reason[0].toUpperCase()}${reason.slice(1)}.`;
}

/** @param {string} iso */
export const timeText = (iso) => new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
