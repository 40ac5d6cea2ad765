import { html, svg } from "./dom.js";
import { verdictText } from "./format.js";

/** @import { Attributes, Child } from "./dom.js" */

const iconPaths = {
  play: "M8 5v14l11-7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  first: "M7 6v12M18 6l-6 6 6 6",
  last: "M17 6v12M6 6l6 6-6 6",
  enlarge: "M14 4h6v6M10 20H4v-6M20 4l-6 6M4 20l6-6",
  close: "M6 6l12 12M18 6L6 18",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  podium: "M10 4h4v16h-4zM3 10h3.5v10H3zM17.5 14H21v6h-3.5z",
};

/** @param {keyof typeof iconPaths} name */
export function icon(name) {
  const attributes = { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: iconPaths[name] }));
}

/** @param {Attributes} attributes @param {() => void} onClick @param {Child[]} children */
export function button(attributes, onClick, ...children) {
  const node = html("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", onClick);
  return node;
}

/** @param {keyof typeof iconPaths} name @param {string} label @param {() => void} onClick */
export function iconButton(name, label, onClick) {
  return button({ class: "icon-button", "aria-label": label, title: label }, onClick, icon(name));
}

/** @param {Element} code */
export function copyButton(code) {
  const copy = () => {
    getSelection()?.selectAllChildren(code);
    // Where the browser withholds the clipboard, the command is at least left selected.
    navigator.clipboard?.writeText(code.textContent ?? "").catch(() => {});
  };
  return button({}, copy, "Copy");
}

/** @param {string} label @param {boolean} on @param {(on: boolean) => void} onChange */
export function toggle(label, on, onChange) {
  const box = html("input", { type: "checkbox", checked: on });
  box.addEventListener("change", () => onChange(box.checked));
  return html("label", { class: "toggle" }, box, label);
}

/** @param {string} label @param {string[]} choices @param {number} chosen @param {(index: number) => void} onChange */
export function menu(label, choices, chosen, onChange) {
  const options = choices.map((choice, index) => html("option", { selected: index === chosen }, choice));
  const node = html("select", { "aria-label": label }, ...options);
  node.addEventListener("change", () => onChange(node.selectedIndex));
  return node;
}

/** @param {string} id @param {string} title @param {Child[]} tools @param {Child[]} body */
export function card(id, title, tools, ...body) {
  const header = html("header", {}, html("h2", {}, title), html("div", { class: "tools" }, ...tools));
  return html("section", { id, class: "card", "aria-label": title }, header, ...body);
}

/** Somebody's name, which cannot reorder the text around it. @param {string} text */
export function name(text) {
  return html("bdi", { class: "name", title: text }, text);
}

/** @param {string} verdict */
export function verdictBadge(verdict) {
  const tone = verdict === "solved" ? "good" : verdict === "failed" ? "caution" : "bad";
  return html("span", { class: `badge ${tone}` }, verdictText(verdict));
}

/** @param {[string, string | number][]} pairs Labels and values. */
export function figures(pairs) {
  const items = pairs.map(([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, String(value))));
  return html("dl", { class: "figures" }, ...items);
}
