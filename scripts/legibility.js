/**
 * Finds what a person could not read or reach on the page: text that is small, clipped or overlapped, controls that are
 * covered, and tiny or blank plots. It runs before the page's own scripts, so that it sees the text on canvases.
 */

(() => {
  /** @typedef {{left: number, right: number, top: number, bottom: number}} Box */
  /** @typedef {Box & {text: string, size: number, squeeze: number}} Drawn In the canvas's own pixels. */

  /** @type {WeakMap<object, Drawn[]>} */
  const drawn = new WeakMap();
  const canvas = /** @type {any} */ (CanvasRenderingContext2D.prototype);
  const { fillText, fillRect, drawImage } = canvas;

  /** @this {CanvasRenderingContext2D} @param {string} text @param {number} x @param {number} y @param {number[]} most */
  canvas.fillText = function (text, x, y, ...most) {
    const natural = this.measureText(text).width;
    const width = Math.min(natural, ...most);
    const size = Number(this.font.match(/([\d.]+)px/)?.[1]);
    const start = x - width * (this.textAlign === "center" ? 0.5 : Number(this.textAlign === "right"));
    const corners = [-0.35, 0.35].map((down, i) =>
      this.getTransform().transformPoint({ x: start + i * width, y: y + down * size }),
    );
    const [xs, ys] = [corners.map((at) => at.x), corners.map((at) => at.y)];
    const box = { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
    if (text.trim()) drawn.get(this.canvas)?.push({ text, size, squeeze: width / natural, ...box });
    fillText.call(this, text, x, y, ...most);
  };
  /** @this {CanvasRenderingContext2D} @param {number[]} box */
  canvas.fillRect = function (...box) {
    if (box[2] === this.canvas.width && box[3] === this.canvas.height) drawn.set(this.canvas, []);
    fillRect.apply(this, box);
  };
  /** A plot begins with a copy of its axes. @this {CanvasRenderingContext2D} @param {object} source @param {number[]} rest */
  canvas.drawImage = function (source, ...rest) {
    const texts = drawn.get(source);
    if (texts && rest[0] === 0 && rest[1] === 0) drawn.set(this.canvas, [...texts]);
    drawImage.call(this, source, ...rest);
  };

  /** @param {Box} a @param {Box} b */
  const overlap = (a, b) =>
    Math.min(
      Math.min(a.right, b.right) - Math.max(a.left, b.left),
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
    );
  /** @param {Box} box @param {Box} frame */
  const spills = (box, frame, slack = 2) =>
    Math.max(frame.left - box.left, box.right - frame.right, frame.top - box.top, box.bottom - frame.bottom) > slack;

  /** @param {HTMLCanvasElement} surface */
  function isBlank(surface) {
    const { width, height } = surface;
    const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    copy?.drawImage(surface, 0, 0);
    const pixels = new Uint32Array(copy?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer(0));
    return pixels.every((pixel) => pixel === pixels[0]);
  }

  /** @param {HTMLElement} plot @param {number} least @param {number} em */
  function* plotFaults(plot, least, em) {
    const name = plot.dataset.testid;
    const surface = /** @type {HTMLCanvasElement} */ (plot.querySelector("canvas"));
    const whole = { left: 0, top: 0, right: surface.width, bottom: surface.height };
    const texts = drawn.get(surface) ?? [];
    if (plot.clientWidth < 13 * em || plot.clientHeight < 9 * em) {
      yield `${name} is only ${plot.clientWidth} × ${plot.clientHeight} px`;
    }
    if (isBlank(surface)) yield `${name} is blank`;
    for (const [i, each] of texts.entries()) {
      if (each.size < least) yield `${name}: “${each.text}” is ${each.size} px`;
      if (each.squeeze < 0.8 || /\S…\S/.test(each.text)) yield `${name}: “${each.text}” is squeezed`;
      if (spills(each, whole)) yield `${name}: “${each.text}” is cut off`;
      const other = texts.slice(0, i).find((earlier) => overlap(earlier, each) > 1);
      if (other) yield `${name}: “${each.text}” lies on “${other.text}”`;
    }
  }

  /** @param {Element} stage @param {number} least */
  function* textFaults(stage, least) {
    const walker = document.createTreeWalker(stage, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const [parent, text] = [/** @type {Element} */ (node.parentElement), node.textContent?.trim().slice(0, 40)];
      if (!text || !parent.checkVisibility({ visibilityProperty: true }) || parent.closest("option")) continue;
      // A subscript is meant to be smaller, so maths goes by the size of its whole formula.
      const size = Number.parseFloat(getComputedStyle(parent.closest("math") ?? parent).fontSize);
      if (size < least) yield `“${text}” is ${size} px`;
      const range = document.createRange();
      range.selectNodeContents(node);
      const { left, right, top, bottom } = range.getBoundingClientRect();
      const box = { left, right, top: top + 0.3 * size, bottom: bottom - 0.3 * size };
      const frames = [parent.closest("section"), parent.closest("button")];
      const cut = frames.some((frame) => frame && spills(box, frame.getBoundingClientRect()));
      if (cut || left < -1 || right > innerWidth + 1) yield `“${text}” is cut off`;
    }
  }

  /** @param {Element} stage */
  function* coveredControls(stage) {
    for (const control of stage.querySelectorAll("button, summary, select, input")) {
      const { x, y, width, height } = control.getClientRects()[0] ?? new DOMRect();
      const top = document.elementFromPoint(x + width / 2, y + height / 2);
      if (!control.checkVisibility() || !top || control.matches(".handle") || control.contains(top)) continue;
      yield `“${control.ariaLabel ?? control.textContent}” is covered`;
    }
  }

  /** @param {number} least the smallest text allowed, in pixels */
  function illegible(least) {
    const stage = /** @type {HTMLElement} */ (document.querySelector('[data-testid="stage"]'));
    const em = Number.parseFloat(getComputedStyle(stage).fontSize);
    const beyond = (stage.querySelector(".screen")?.getBoundingClientRect().bottom ?? 0) - innerHeight;
    const scrolling = [...stage.querySelectorAll(".card")].filter((card) => card.scrollHeight > card.clientHeight + 1);
    const plots = /** @type {HTMLElement[]} */ ([...stage.querySelectorAll(".plot")]);
    return [
      ...(beyond > 1 ? [`the page is ${Math.round(beyond)} px too high`] : []),
      ...scrolling.map((card) => `${card.getAttribute("data-testid")} scrolls`),
      ...plots.flatMap((plot) => [...plotFaults(plot, least, em)]),
      ...textFaults(stage, least),
      ...coveredControls(stage),
    ];
  }
  Object.assign(window, { illegible });
})();
