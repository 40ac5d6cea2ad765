import { svg } from "../common/dom.js";
import { numberText } from "../common/format.js";
import { scaleFor } from "../common/scale.js";

/** @typedef {{ column: number, instance: string, first: number, second: number, lead: number }} Pair */

const size = 260;
const [near, far] = [30, size - 8];

/** @param {string} text */
const brief = (text) => (text.length > 20 ? `${text.slice(0, 19)}…` : text);

/**
 * One entrant's scores against another's, a dot for each instance.
 * @param {Pair[]} pairs
 * @param {string[]} agents
 * @param {(column: number) => void} onChoose
 */
export function scatter(pairs, agents, onChoose) {
  const scale = scaleFor(pairs.flatMap((pair) => [pair.first, pair.second]));
  const along = (/** @type {number} */ score) => near + 8 + scale.share(score) * (far - near - 16);

  const dots = pairs.map(({ column, instance, first, second, lead }) => {
    const side = lead > 0 ? "first" : lead < 0 ? "second" : "equal";
    const title = svg("title", {}, `${instance}: ${numberText(first)} against ${numberText(second)}`);
    const dot = svg("circle", { class: side, cx: along(first), cy: size - along(second), r: 3.5 }, title);
    dot.addEventListener("click", () => onChoose(column));
    return dot;
  });

  /** @param {string} agent @param {string} transform */
  const axis = (agent, transform) =>
    svg(
      "g",
      { transform },
      svg("text", { x: 0 }, numberText(Number(scale.low.toPrecision(3)))),
      svg("text", { x: (far - near) / 2, class: "axis-name" }, brief(agent)),
      svg("text", { x: far - near, "text-anchor": "end" }, numberText(Number(scale.high.toPrecision(3)))),
    );
  const label = `Scores on each instance${scale.logarithmic ? ", on logarithmic axes" : ""}`;
  return svg(
    "svg",
    { class: "scatter", viewBox: `8 0 ${size - 8} ${size - 8}`, role: "img", "aria-label": label },
    svg("rect", { x: near, y: size - far, width: far - near, height: far - near, rx: 6 }, svg("title", {}, label)),
    svg("line", { x1: near, y1: size - near, x2: far, y2: size - far }),
    axis(agents[0], `translate(${near} ${size - near + 15})`),
    axis(agents[1], `translate(${near - 7} ${size - near}) rotate(-90)`),
    ...dots,
  );
}
