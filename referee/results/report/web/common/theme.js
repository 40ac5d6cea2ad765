import { iconButton } from "./widgets.js";

/** @param {boolean} dark */
function apply(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  dispatchEvent(new Event("themechange"));
}

/** Follows the system's theme from now on, and gives a button that overrules it. */
export function themeButton() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  apply(system.matches);
  system.addEventListener("change", () => apply(system.matches));
  return iconButton("theme", "Switch between light and dark", () =>
    apply(document.documentElement.dataset.theme !== "dark"),
  );
}

/** Looks up the style sheet's custom properties, for a canvas, under the theme of this moment. */
export function themeValues() {
  const style = getComputedStyle(document.documentElement);
  /** @type {Record<string, string>} */
  const known = {};
  return (/** @type {string} */ name) => (known[name] ??= style.getPropertyValue(`--${name}`).trim());
}

/**
 * Calls `paint` whenever the element's size or the theme changes. Returns a function that stops it.
 * @param {Element} element
 * @param {() => void} paint
 */
export function keepPainted(element, paint) {
  const observer = new ResizeObserver(paint);
  observer.observe(element);
  addEventListener("themechange", paint);
  return () => {
    observer.disconnect();
    removeEventListener("themechange", paint);
  };
}
