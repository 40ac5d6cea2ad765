import { html } from "../../../../results/report/web/common/dom.js";
import { button } from "../../../../results/report/web/common/widgets.js";
import { start as startPage } from "./page.js";

const collator = new Intl.Collator(undefined, { numeric: true });

/** Without case or accents. @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * A cell with no number comes last in either direction.
 * @param {HTMLTableSectionElement} body
 * @param {HTMLTableCellElement} heading
 * @param {number} direction 1 or -1.
 */
function sortRows(body, heading, direction) {
  const keyed = [...body.rows].map((row) => ({ row, text: row.cells[heading.cellIndex].textContent ?? "" }));
  /** @type {(a: string, b: string) => number} */
  const compare = heading.matches(".text")
    ? (a, b) => direction * collator.compare(a, b)
    : (a, b) => Number(isNaN(+a)) - Number(isNaN(+b)) || direction * (+a - +b) || 0;
  keyed.sort((a, b) => compare(a.text, b.text));
  // Taking the rows out one by one would cost a pass over the rest for each.
  body.replaceChildren();
  for (const { row } of keyed) body.append(row);
}

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  const headings = [...table.rows[0].cells];
  headings[0].setAttribute("aria-sort", "ascending");
  for (const heading of headings) {
    const sort = () => {
      const ascending = heading.getAttribute("aria-sort") !== "ascending";
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
      sortRows(table.tBodies[0], heading, ascending ? 1 : -1);
    };
    heading.append(button({ class: "bare" }, sort, ...heading.childNodes));
  }
}

/** Keeps the rows that have every word among their names and notes. @param {HTMLTableElement} table */
function searchTools(table) {
  const rows = [...table.tBodies[0].rows].map((row) => ({
    row,
    text: folded([row.dataset.names, row.firstChild?.textContent, row.lastChild?.textContent].join(" ")),
  }));
  const label = "Find a name, id or note";
  const search = html("input", { type: "search", placeholder: label, "aria-label": label });
  const found = html("output", { class: "hint" });
  search.addEventListener("input", () => {
    const words = folded(search.value).split(/[\s,]+/);
    for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
    found.value = search.value && `${rows.filter(({ row }) => !row.hidden).length} of ${rows.length}`;
  });
  return [found, search];
}

export function start() {
  startPage();
  const table = /** @type {HTMLTableElement} */ (document.querySelector("#students table"));
  makeSortable(table);
  document.querySelector("#students .tools")?.append(...searchTools(table));
}
