/** The shapes that tell classes apart without colour, and a fast way to draw thousands of them. */

/** By class. */
export const SHAPES = "circle triangle square diamond wedge plus cross star pentagon hourglass".split(" ");

/** A polygon whose corners take the radii in turn. @param {number} corners @param {number} turn @param {number[]} radii */
const spoked = (corners, turn, ...radii) =>
  Array.from({ length: corners }, (_, i) => {
    const angle = 2 * Math.PI * (i / corners + turn);
    return [radii[i % radii.length] * Math.sin(angle), -radii[i % radii.length] * Math.cos(angle)];
  });

/** @type {Record<string, number[][]>} */
const OUTLINES = {
  triangle: spoked(3, 0, 1.4),
  square: spoked(4, 1 / 8, 1.25),
  diamond: spoked(4, 0, 1.35, 1.1),
  wedge: spoked(3, 1 / 2, 1.4),
  plus: spoked(12, -1 / 24, 1.3, 1.3, 0.55),
  cross: spoked(12, 1 / 12, 1.3, 1.3, 0.55),
  star: spoked(10, 0, 1.5, 0.68),
  pentagon: spoked(5, 0, 1.15),
  hourglass: [
    [-1, -1],
    [1, -1],
    [0.3, 0],
    [1, 1],
    [-1, 1],
    [-0.3, 0],
  ],
};

/** An SVG path around the origin. @param {string} shape @param {number} r */
export function symbolPath(shape, r) {
  if (shape === "circle") return `M${r},0A${r},${r} 0 1 1 ${-r},0A${r},${r} 0 1 1 ${r},0Z`;
  return `M${OUTLINES[shape].map(([x, y]) => `${x * r},${y * r}`).join(" ")}Z`;
}

/** @typedef {{shape: string, radius: number, fill: string | null, stroke: string, width: number, dashed: boolean}} Style */

/** @typedef {{image: ImageBitmap, reach: number, across: Int32Array, down: Int32Array, colors: Uint32Array}} Sprite */

/** @type {Map<string, Sprite>} */
const sprites = new Map();

/** A symbol as an image, and as a list of its pixels that are not clear. @param {Style} style @param {number} ratio */
export function sprite(style, ratio) {
  const key = `${Object.values(style)}@${ratio}`;
  let made = sprites.get(key);
  if (!made) {
    const reach = Math.ceil((1.5 * style.radius + style.width) * ratio);
    const side = 2 * reach + 1;
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(side, side).getContext("2d"));
    context.setTransform(ratio, 0, 0, ratio, side / 2, side / 2);
    const path = new Path2D(symbolPath(style.shape, style.radius));
    Object.assign(context, {
      fillStyle: style.fill,
      strokeStyle: style.stroke,
      lineWidth: style.width,
      lineJoin: "round",
    });
    context.setLineDash(style.dashed ? [3, 3] : []);
    if (style.fill) context.fill(path);
    context.stroke(path);
    const pixels = new Uint32Array(context.getImageData(0, 0, side, side).data.buffer);
    const seen = Int32Array.from(pixels.keys()).filter((i) => pixels[i] >>> 24 > 24);
    made = {
      image: context.canvas.transferToImageBitmap(),
      reach,
      across: seen.map((i) => (i % side) - reach),
      down: seen.map((i) => Math.floor(i / side) - reach),
      colors: Uint32Array.from(seen, (i) => pixels[i]),
    };
    if (sprites.size > 500) sprites.clear();
    sprites.set(key, made);
  }
  return made;
}

/**
 * Write a sprite into a pixel buffer; one `drawImage` a point is ten times slower.
 * @param {Uint32Array} pixels @param {number} width @param {Sprite} sprite @param {number} x @param {number} y
 */
export function stamp(pixels, width, { reach, across, down, colors }, x, y) {
  const last = colors.length - 1;
  const end = (y + down[last]) * width + x + across[last];
  // In a crowd most symbols fall on a like one.
  if (pixels[y * width + x] === colors[last >> 1] && pixels[end] >>> 24 > 150) return;
  const clipped = x < reach || x >= width - reach;
  for (let k = 0; k < colors.length; k++) {
    if (clipped && (x + across[k] < 0 || x + across[k] >= width)) continue;
    const at = (y + down[k]) * width + x + across[k];
    if (at < 0 || at >= pixels.length) continue;
    const alpha = colors[k] >>> 24;
    if (alpha > 150 || alpha > pixels[at] >>> 24)
      pixels[at] = alpha > 150 ? colors[k] | (pixels[at] & 0xff000000) : colors[k];
  }
}
