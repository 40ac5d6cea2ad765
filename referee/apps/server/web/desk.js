import { fill, html } from "../../../results/report/web/common/dom.js";
import { counted, verdictText } from "../../../results/report/web/common/format.js";
import { button, card, name } from "../../../results/report/web/common/widgets.js";
import { Refusal, call, reasonOf, timeText, token } from "./api.js";

/** @import { Me, Submission, Tournament } from "./api.js" */

/** @param {Submission} submission */
function statusOf({ state, ahead, progress, result }) {
  if (result?.build_error) return [html("span", { class: "badge bad" }, "build error"), html("pre", { class: "code" }, result.build_error)];
  if (result) {
    const verdicts = Object.entries(result.verdicts).reverse().map(([verdict, count]) => `${count} ${verdictText(verdict)}`);
    return [html("span", { class: "hint" }, verdicts.join(", ")), html("b", { class: "result" }, result.score_text)];
  }
  if (state === "error") return [html("span", { class: "badge caution" }, "the server failed, and will try again")];
  const bar = state === "playing" && html("progress", { value: progress[0], max: progress[1] });
  return [bar, html("span", { class: "badge" }, ahead > 0 ? `${state}, behind ${counted(ahead, "other")}` : state)];
}

/** Where a participant signs in, uploads, and follows their submissions. */
export class Desk {
  #onChoose;
  #body = html("div");
  #tools = html("div");
  #message = html("p", { class: "banner bad", role: "alert", hidden: true });
  #form = this.#signInForm();
  /** @type {Tournament | undefined} */
  #tournament;
  #shown = "";
  /** @type {Submission | undefined} */
  #chosen;
  #followsNewest = true;

  /** @param {(submission: Submission | undefined) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    this.element = card("desk", "Your submissions", [this.#tools], this.#message, this.#form, this.#body);
    this.#form.hidden = Boolean(token.get());
    for (const type of ["dragover", "dragleave", "drop"]) {
      addEventListener(type, (event) => {
        event.preventDefault();
        document.body.classList.toggle("dragging", type === "dragover");
      });
    }
    addEventListener("drop", (event) => this.#upload(event.dataTransfer?.files));
  }

  /** @param {Tournament} [tournament] */
  async refresh(tournament = this.#tournament) {
    this.#tournament = tournament;
    const asked = token.get();
    if (!asked || !tournament) return;
    try {
      const me = await call("me");
      if (token.get() === asked) this.#show(me, tournament);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 401) return;
      this.#signOut();
      this.#say(reasonOf(error));
    }
  }

  /** @param {string} text */
  #say(text) {
    this.#message.textContent = text;
    this.#message.hidden = !text;
  }

  #signInForm() {
    const input = html("input", { type: "password", "aria-label": "Token", placeholder: "arena_…", autocomplete: "off" });
    const form = html(
      "form",
      {},
      html("p", { class: "hint" }, "Enter the token that the organiser gave you."),
      html("div", { class: "sign-in" }, input, html("button", { class: "primary" }, "Sign in")),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      token.set(input.value.trim());
      input.value = "";
      this.#say("");
      this.refresh();
    });
    return form;
  }

  #signOut() {
    token.set("");
    this.#shown = "";
    this.#form.hidden = false;
    fill(this.#body);
    fill(this.#tools);
    this.#followsNewest = true;
    this.#choose(undefined);
  }

  /** @param {Submission | undefined} submission */
  #choose(submission) {
    if (submission?.id !== this.#chosen?.id) this.#onChoose(submission);
    this.#chosen = submission;
  }

  /** Draws only when something has changed, so that focus and selected text stay. @param {Me} me @param {Tournament} tournament */
  #show(me, tournament) {
    if (this.#followsNewest) this.#choose(me.submissions.find(({ result }) => result && !result.build_error));
    const state = JSON.stringify([me, tournament.open, this.#chosen?.id]);
    if (state === this.#shown) return;
    this.#shown = state;
    this.#form.hidden = true;
    fill(this.#tools, button({}, () => this.#signOut(), "Sign out"));
    fill(
      this.#body,
      html("p", { class: "who" }, name(me.name), me.shown_as !== me.name && html("span", { class: "hint" }, ", on the board as ", name(me.shown_as))),
      tournament.open && this.#dropZone(me),
      html("ul", { class: "submissions" }, ...me.submissions.map((submission) => this.#row(submission))),
    );
  }

  /** @param {Me} me */
  #dropZone(me) {
    const input = html("input", { type: "file" });
    input.addEventListener("change", () => this.#upload(input.files).then(() => (input.value = "")));
    const hint = `A source file, an archive or a plugin. Your last one counts. ${counted(me.quota_left, "submission")} left today.`;
    return html("label", { class: "drop" }, input, html("b", {}, "Drop your agent here, or choose a file"), html("small", { class: "hint" }, hint));
  }

  /** @param {Submission} submission */
  #row(submission) {
    const choose = () => {
      this.#followsNewest = false;
      this.#choose(submission);
      this.refresh();
    };
    const attributes = { class: "bare", disabled: !submission.result, "aria-current": String(submission.id === this.#chosen?.id) };
    const title = button(attributes, choose, name(submission.file), " ", html("small", { class: "hint" }, timeText(submission.received)));
    return html("li", {}, title, ...statusOf(submission));
  }

  /** @param {FileList | null | undefined} files */
  async #upload(files) {
    if (!files?.length || !this.#tournament) return;
    const limit = this.#tournament.upload_limit_bytes;
    if (files.length > 1) return this.#say("Put several files in one zip archive, and drop that.");
    if (files[0].size > limit) return this.#say(`The file is larger than the limit of ${limit / 2 ** 20} MiB.`);
    try {
      await call(`submissions?name=${encodeURIComponent(files[0].name)}`, files[0]);
      this.#say("");
      this.#followsNewest = true;
      await this.refresh();
    } catch (error) {
      this.#say(`It was not accepted. ${reasonOf(error)}`);
    }
  }
}
