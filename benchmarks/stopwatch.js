// Runs in the page before anything else, and times the app and the baseline in the same way.

/** What is painted: a new value means that a change has reached the screen. */
function picture() {
  const stage = document.querySelector('[data-testid="stage"][data-ready="true"]');
  if (stage) return stage.getAttribute("data-revision");
  const titles = [...document.querySelectorAll(".gtitle")].map((title) => title.textContent);
  return titles.length === 3 && new Set(titles).size === 1 ? titles[0] : null;
}

const afterPaint = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

/** The time of the first paint that shows a new picture. @param {string | null} old */
async function nextPicture(old) {
  const began = performance.now();
  do await afterPaint();
  while ([null, old].includes(picture()) && performance.now() - began < 30_000);
  return performance.now();
}

const stopwatch = {
  firstPicture: nextPicture(null),
  lap: Promise.resolve(0),

  /** Time the next event of a kind until its picture. @param {string} kind */
  arm(kind) {
    const old = picture();
    this.lap = new Promise((done) => {
      const start = async (/** @type {Event} */ event) => done((await nextPicture(old)) - event.timeStamp);
      addEventListener(kind, start, { once: true, capture: true });
    });
  },

  /** Change a control as a person would, and time it. @param {Element} control */
  async operate(control) {
    const [old, began] = [picture(), performance.now()];
    const input = control.querySelector('select, [type="range"], [type="checkbox"], [aria-pressed="false"]');
    if (input instanceof HTMLSelectElement) {
      input.selectedIndex = (input.selectedIndex + 1) % input.length;
      input.dispatchEvent(new Event("change"));
    } else if (input instanceof HTMLInputElement && input.type === "range") {
      const [low, high, now] = [input.min, input.max, input.value].map(Number);
      input.value = String(now + (now < (low + high) / 2 ? 0.2 : -0.2) * (high - low));
      input.dispatchEvent(new Event("input"));
    } else if (input instanceof HTMLElement) input.click();
    else return 0;
    return (await nextPicture(old)) - began;
  },

  /**
   * Count frames and new pictures. With `circle`, the held pointer goes round it, one move a frame.
   * @param {number} seconds @param {number[] | null} circle (x, y, radius across, radius up) in pixels
   */
  async watch(seconds, circle) {
    const [first, began] = [Number(picture()), performance.now()];
    const target = circle && document.elementFromPoint(circle[0], circle[1]);
    let frames = 0;
    for (; performance.now() - began < 1000 * seconds; frames++) {
      const angle = performance.now() / 300;
      if (target instanceof HTMLInputElement) {
        target.value = String(-2 + 1.5 * Math.sin(angle) + Math.random() / 10);
        target.dispatchEvent(new Event("input"));
      } else if (target && circle) {
        const [clientX, clientY] = [circle[0] + circle[2] * Math.cos(angle), circle[1] + circle[3] * Math.sin(angle)];
        target.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, pointerId: 1, bubbles: true }));
      }
      await new Promise(requestAnimationFrame);
    }
    const elapsed = (performance.now() - began) / 1000;
    return { fps: frames / elapsed, refits: (Number(picture()) - first) / elapsed };
  },
};

Object.assign(window, { stopwatch });
