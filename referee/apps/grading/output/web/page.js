import { themeButton } from "../../../../results/report/web/common/theme.js";
import { copyButton, icon } from "../../../../results/report/web/common/widgets.js";

/** Adds to a page, which is whole without it, what only a script can. */
export function start() {
  document.querySelector(".brand")?.prepend(icon("podium"));
  document.querySelector(".masthead")?.append(themeButton());
  for (const code of document.querySelectorAll(".command code")) code.after(copyButton(code));
}
