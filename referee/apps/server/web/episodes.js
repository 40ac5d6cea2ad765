import { fill, html } from "../../../results/report/web/common/dom.js";
import { numberText, verdictText } from "../../../results/report/web/common/format.js";
import { button, card, name, verdictBadge } from "../../../results/report/web/common/widgets.js";
import { LogView } from "../../../results/report/web/player/log.js";
import { Player, defaultPreferences } from "../../../results/report/web/player/player.js";
import { call, reasonOf, request } from "./api.js";

/**
 * @import { Viewer } from "../../../../arena/core/web/viewer.js"
 * @import { Recording } from "../../../results/report/web/player/player.js"
 * @import { Episode, Submission } from "./api.js"
 */

/** @param {Submission} submission */
async function download({ id, file }) {
  const href = URL.createObjectURL(await (await request(`submissions/${id}/source`)).blob());
  html("a", { href, download: file }).click();
  URL.revokeObjectURL(href);
}

/** One submission's public episodes, and the replay of one of them. */
export class EpisodeBrowser {
  #viewer;
  #preferences;
  #tools = html("div");
  #list = html("ul", { class: "episodes" });
  #episode = html("div", { class: "episode" });
  /** @type {Player | undefined} */
  #player;
  /** Counts requests, so that a slow answer cannot replace a later one. */
  #latest = 0;

  /** @param {Viewer | undefined} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    this.#preferences = viewer && defaultPreferences(viewer);
    this.element = card("episodes", "Episodes on the public set", [this.#tools], this.#list, this.#episode);
    this.element.hidden = true;
  }

  /** @param {Submission | undefined} submission */
  async show(submission) {
    this.element.hidden = !submission;
    fill(this.#list);
    this.#draw();
    if (!submission) return;
    fill(this.#tools, button({}, () => download(submission), "Download ", name(submission.file)));
    /** @type {Episode[] | undefined} */
    const episodes = await this.#fetch(`submissions/${submission.id}/episodes`);
    if (!episodes) return;
    const tiles = episodes.map((episode) => this.#tile(submission, episode));
    fill(this.#list, ...tiles.map((tile) => html("li", {}, tile)));
    tiles[Math.max(0, episodes.findIndex(({ verdict }) => verdict !== "solved"))]?.click();
  }

  /** @param {string} route */
  async #fetch(route) {
    const ticket = ++this.#latest;
    try {
      const answer = await call(route);
      return ticket === this.#latest ? answer : undefined;
    } catch (error) {
      this.#draw(html("p", { class: "banner bad" }, reasonOf(error)));
      return undefined;
    }
  }

  /** @param {(Node | false | undefined)[]} parts */
  #draw(...parts) {
    this.#player?.dispose();
    this.#player = undefined;
    fill(this.#episode, ...parts);
  }

  /** @param {Submission} submission @param {Episode} episode */
  #tile(submission, { position, instance, verdict, score }) {
    const [tone, sign] = verdict === "solved" ? ["good", "✓"] : verdict === "failed" ? ["caution", "×"] : ["bad", "!"];
    const label = `${instance}: ${verdictText(verdict)}, score ${numberText(score)}`;
    const open = async () => {
      for (const other of this.#list.querySelectorAll("button")) other.setAttribute("aria-current", String(other === tile));
      const episode = await this.#fetch(`submissions/${submission.id}/episodes/${position}`);
      if (episode) this.#replay(episode);
    };
    const tile = button({ class: tone, title: label, "aria-label": label }, open, sign);
    return tile;
  }

  /** @param {Episode & { replay: Recording }} episode */
  #replay({ instance, verdict, score, detail, replay }) {
    const player = this.#viewer && replay.scene ? new Player(this.#viewer, [replay], this.#preferences) : undefined;
    this.#draw(
      html("h3", {}, name(instance), verdictBadge(verdict), `score ${numberText(score)}`),
      detail !== "" && html("p", { class: detail.includes("\n") ? "detail code" : "detail" }, detail),
      player?.element ?? new LogView(replay.log_steps).element,
    );
    this.#player = player;
  }
}
