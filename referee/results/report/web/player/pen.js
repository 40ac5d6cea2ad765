import { themeValues } from "../common/theme.js";

/** @import { Fill, Pen, Point, Stroke } from "../../../../../arena/core/web/viewer.js" */

const smallestReadable = 6;

/**
 * @param {CanvasRenderingContext2D} context It measures in pixels.
 * @param {number} pixels How many of them one of the replay's units takes.
 * @returns {Pen}
 */
export function makePen(context, pixels) {
  const theme = themeValues();
  Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });

  /** @param {Fill} style */
  function dip({ colour, opacity = 1 }) {
    context.fillStyle = context.strokeStyle = colour.startsWith("#") ? colour : theme(colour);
    context.globalAlpha = opacity;
  }

  /** @param {Fill | Stroke} style @param {() => void} outline */
  function shape(style, outline) {
    context.beginPath();
    outline();
    dip(style);
    if (!("width" in style)) return context.fill();
    context.lineWidth = Math.max(style.width * pixels, 0.75);
    context.setLineDash(style.dashed ? [context.lineWidth, 2 * context.lineWidth] : []);
    context.stroke();
  }

  /** @param {Point[]} points */
  function trace(points) {
    points.forEach(([x, y], index) => context[index === 0 ? "moveTo" : "lineTo"](x * pixels, y * pixels));
  }

  return {
    pixels,
    square: ([x, y], side, style, rounding = 0) => {
      const size = side * pixels;
      shape(style, () =>
        context.roundRect(x * pixels - size / 2, y * pixels - size / 2, size, size, rounding * pixels),
      );
    },
    circle: ([x, y], radius, style) =>
      shape(style, () => context.arc(x * pixels, y * pixels, radius * pixels, 0, 2 * Math.PI)),
    polygon: (points, style) => shape(style, () => trace(points)),
    lines: (lines, style) => shape(style, () => lines.forEach(trace)),
    cross: ([x, y], reach, style) =>
      shape(style, () => {
        for (const lean of [reach, -reach])
          trace([
            [x - reach, y - lean],
            [x + reach, y + lean],
          ]);
      }),
    text: ([x, y], text, style) => {
      const size = style.size * pixels;
      if (size < smallestReadable) return;
      dip(style);
      context.font = `${style.bold ? 700 : 500} ${size}px ${theme("font")}`;
      context.fillText(text, x * pixels, y * pixels + size / 16);
    },
  };
}
