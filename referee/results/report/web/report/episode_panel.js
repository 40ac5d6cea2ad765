import { fill, html } from "../common/dom.js";
import { card, iconButton, menu, name } from "../common/widgets.js";
import { Player, defaultPreferences } from "../player/player.js";
import { headline, loadEpisode, smallPrint } from "./episode_facts.js";

/**
 * @import { Viewer } from "../../../../../arena/core/web/viewer.js"
 * @import { Episodes, Report } from "./data.js"
 * @import { Selection } from "./selection.js"
 */

/** The chosen episode. It sits beside the tables, and moves into a dialog when it is enlarged or has no room there. */
export class EpisodePanel {
  #report;
  #episodes;
  #viewer;
  #preferences;
  #onChoose;
  /** @type {Player | null} */
  #player = null;
  /** @type {Selection | null} */
  #wanted = null;
  #rivals = html("span");
  #body = html("div", { class: "episode" });
  #dialog = html("dialog", { "aria-label": "Replay" });
  #card;

  /**
   * @param {Report} report
   * @param {Episodes} episodes
   * @param {Viewer | undefined} viewer
   * @param {(selection: Selection) => void} onChoose
   */
  constructor(report, episodes, viewer, onChoose) {
    this.#report = report;
    this.#episodes = episodes;
    this.#viewer = viewer;
    this.#preferences = viewer && defaultPreferences(viewer);
    this.#onChoose = onChoose;
    const enlarge = iconButton("enlarge", "Enlarge", () => this.#enlarge());
    const close = iconButton("close", "Close", () => this.#dialog.close());
    this.#card = card("episode", "Replay", [this.#rivals, enlarge, close], this.#body);
    this.element = html("aside", {}, this.#card, this.#dialog);
    this.#dialog.addEventListener("close", () => this.element.prepend(this.#card));
    this.#card.addEventListener("keydown", (event) => this.#player?.press(event));
  }

  /** @param {Selection} selection */
  async show(selection) {
    this.#wanted = selection;
    const { column, rows } = selection;
    const shown = await Promise.all(rows.map((row) => loadEpisode(this.#episodes, { row, column })));
    if (this.#wanted !== selection) return;

    const drawn = shown.flatMap(({ replay }) => (replay?.scene ? [replay] : []));
    this.#player?.dispose();
    this.#player =
      this.#viewer && drawn.length === shown.length ? new Player(this.#viewer, drawn, this.#preferences) : null;
    fill(/** @type {Element} */ (this.#card.querySelector("h2")), "Replay of ", name(shown[0].instance));
    fill(this.#rivals, this.#episodes.agents.length > 1 && this.#rivalMenu(selection));
    fill(
      this.#body,
      html("div", { class: "abreast" }, ...shown.map(headline)),
      this.#player?.element,
      html("div", { class: "abreast" }, ...shown.map((episode) => smallPrint(this.#report, episode, !!this.#player))),
    );
  }

  /** Brings the panel before the reader's eyes, and gives the player the keyboard. */
  attend() {
    if (getComputedStyle(this.element).position !== "sticky") this.#enlarge();
    this.#player?.element.focus({ preventScroll: true });
  }

  #enlarge() {
    if (this.#dialog.open) return;
    this.#dialog.append(this.#card);
    this.#dialog.showModal();
    this.#player?.element.focus({ preventScroll: true });
  }

  /** @param {Selection} selection */
  #rivalMenu({ column, rows: [row, rival] }) {
    const { agents } = this.#episodes;
    const others = [...agents.keys()].filter((other) => other !== row);
    const labels = others.map(
      (other) => agents[other] + (this.#episodes.hasReplay({ row: other, column }) ? "" : " (no replay)"),
    );
    const choices = [rival === undefined ? "Side by side…" : "Alone", ...labels];
    return menu("Side by side with", choices, others.indexOf(rival) + 1, (index) =>
      this.#onChoose({ column, rows: index === 0 ? [row] : [row, others[index - 1]] }),
    );
  }
}
