/** The Figure sheet. playground/figures/sheet.py makes what it shows, and each saved file is what it shows. */

/** @import {Stage} from "../stage.js" */
import { h } from "./dom.js";
import { button, dropdown, line, named, textBox, tick } from "./elements.js";
import { canDraw3d, Preview } from "./preview.js";

/** @typedef {Pick<Stage, "live" | "editor" | "server" | "sheets" | "painter" | "visit">} Needs */

/**
 * @typedef {object} Made Python's answer.
 * @property {{name: string, title: string, axes: string[], camera: string[] | null}[]} panels All that the tab has. One
 *   in 3-D has a `camera`: the names of the settings that turn and tilt it.
 * @property {Record<string, string>} sizes Their titles, by name.
 * @property {number[]} typeSizes
 * @property {number} [typeSize] The one in use.
 * @property {string} [figure] As JSON.
 * @property {string} [problem]
 * @property {string} [notice] Says what was left out.
 *
 * @typedef {keyof typeof FORMATS} Format
 */

const FORMATS = {
  SVG: "Save a drawing that stays sharp at any size, for slides and web pages.",
  PDF: "Open the print window with a page of the figure’s size. Choose Save as PDF there.",
  PNG: "Save a picture with 300 dots to the inch.",
  HTML: "Save a web page in which the figure can be pointed at and turned. It needs no internet.",
};
const SWITCHES = {
  legend: ["Legend", "Say what each colour and symbol stands for."],
  greyscale: ["Greyscale", "Tell things apart by symbols, dashes and hatching, for printing without colour."],
  flat: ["Flat, for print", "Draw 3-D plots as sharp lines that cannot be turned. SVG, PDF and PNG always use this."],
};
const MATHS_HELP = "Maths goes between dollar signs, as in LaTeX.";
const NOT_DRAWN = "The figure could not be drawn. Check your connection, then open it again.";
const NOT_SAVED = "The figure could not be saved. Check your connection, then try again.";

let requests = 0;

export class FigureSheet {
  title = "Figure";
  look = "figure";

  /** @param {Needs} stage @param {string} only the name of a panel, or "" for all that are on screen */
  constructor(stage, only) {
    this.stage = stage;
    const plots = [...stage.painter.plots].filter(([, plot]) => plot.element.isConnected);
    this.windows = Object.fromEntries(plots.map(([name, plot]) => [name, plot.pen.window]));
    this.panels = only ? [only] : Object.keys(this.windows);
    this.can3d = canDraw3d();
    /** The settings for the side to which a 3-D plot was turned since the last request. */
    this.turned = {};
    /** With a title of null, a lone plot has its own. */
    this.style = { ...stage.visit.choices.figure, title: /** @type {string | null} */ (null), flat: !this.can3d };
    this.preview = new Preview(stage.server.root + stage.live.envelope.plotly);
    /** @type {Made | null} */
    this.made = null;
    /** The number of the newest request, until its figure is on show. */
    this.awaited = 0;
    /** What to save once it is. @type {Format | null} */
    this.wanted = null;
    this.status = "";
    /** By plot, the names typed for its axes. An axis with null has its own. @type {Record<string, (string | null)[]>} */
    this.axes = {};
    this.#ask();
  }

  #ask() {
    const { stage, panels, windows } = this;
    const style = { ...this.style, axes: this.axes };
    if (Object.keys(this.turned).length) stage.editor.change(this.turned); // so that the next figure keeps that side
    this.turned = {};
    const number = ++requests;
    this.awaited = number;
    const receive = (/** @type {any} */ made) => this.#receive(made, number);
    stage.server.withdraw("figure");
    stage.server.send({ ask: "figure", figure: { panels, windows, style } }, receive, (_, made) =>
      made.panels ? receive(made) : this.#say(made.problem),
    );
    this.#say("Making the figure…");
  }

  /** @param {string} status */
  #say(status) {
    this.stage.editor.act(() => Object.assign(this, { status }));
  }

  /** @param {Partial<FigureSheet["style"]>} changes */
  #restyle(changes) {
    this.style = { ...this.style, ...changes };
    const { size, type_size, legend, greyscale } = this.style;
    this.stage.visit.choices.figure = { size, type_size, legend, greyscale };
    this.#ask();
  }

  /** @param {Made} made @param {number} number of the request */
  async #receive(made, number) {
    if (number !== this.awaited || this.stage.sheets.open !== this) return;
    this.made = made;
    try {
      if (made.figure) await this.preview.show(made.figure);
    } catch (error) {
      console.error(error);
      made.problem = NOT_DRAWN;
    }
    if (number !== this.awaited) return;
    const camera = this.#solid?.camera ?? [];
    this.preview.plot.on?.("plotly_relayout", (/** @type {object} */ changes) => {
      if (!("scene.camera" in changes)) return;
      this.turned = Object.fromEntries(camera.map((setting, i) => [setting, this.preview.angles[i]]));
    });
    const { wanted } = this;
    Object.assign(this, { awaited: 0, wanted: null });
    this.#say(made.problem ?? made.notice ?? "");
    if (wanted && !made.problem) this.#save(wanted);
  }

  /** The 3-D plot among those chosen, if there is one. */
  get #solid() {
    return this.made?.panels.find(({ name, camera }) => camera && this.panels.includes(name));
  }

  /** @param {Format} format */
  async #save(format) {
    if (this.#solid && !this.style.flat && format !== "HTML") this.#restyle({ flat: true });
    if (this.awaited) {
      this.wanted = format;
      return;
    }
    try {
      this.#say(await this.preview.save(format, this.panels.length === 1 ? this.panels[0] : "figure"));
    } catch (error) {
      console.error(error);
      this.#say(NOT_SAVED);
    }
  }

  contents() {
    const { made } = this;
    const saver = (/** @type {Format} */ format) => {
      const names = { "aria-label": `Save as ${format}`, "data-help": FORMATS[format] };
      return button(format, () => this.#save(format), { ...names, disabled: !made || !!made.problem });
    };
    const formats = /** @type {Format[]} */ (Object.keys(FORMATS));
    const state = { "aria-busy": String(this.awaited > 0), "data-failed": Boolean(made?.problem) };
    return h(
      "div",
      { class: "figure-sheet", ...state },
      this.preview.element,
      h("div", { class: "choices" }, made && [this.#plotChoices(made), this.#lookChoices(made), this.#axisNames(made)]),
      h(
        "div",
        { class: "saving" },
        h("span", { class: "name" }, "Save as"),
        h("div", { class: "formats" }, formats.map(saver)),
        h("p", { role: "status" }, this.status),
      ),
    );
  }

  /** @param {Made} made */
  #plotChoices({ panels }) {
    const box = (/** @type {Made["panels"][0]} */ { name, title }) => {
      const checked = this.panels.includes(name);
      const onchange = () => {
        this.panels = checked ? this.panels.filter((each) => each !== name) : [...this.panels, name];
        this.#ask();
      };
      return tick(title, checked, onchange, { disabled: checked && this.panels.length === 1 });
    };
    const names = { role: "group", "aria-label": "Plots", "data-help": "Those that you tick stand side by side." };
    return (
      panels.length > 1 &&
      h("div", { class: "plots", ...names }, h("span", { class: "name" }, "Plots"), panels.map(box))
    );
  }

  /** A row of boxes for each chosen plot that has axes. @param {Made} made */
  #axisNames({ panels }) {
    const row = (/** @type {Made["panels"][0]} */ { name, title, axes }) => {
      const typed = this.axes[name] ?? axes.map(() => null);
      const box = (/** @type {string} */ own, /** @type {number} */ index) => {
        const rename = (/** @type {string} */ text) => {
          this.axes = { ...this.axes, [name]: typed.with(index, text) };
          this.#ask();
        };
        return own !== "" && textBox(`Axis ${own} of ${title}`, typed[index] ?? own, rename, { maxlength: 200 });
      };
      return h("div", { class: "axis-names", key: name }, axes.map(box));
    };
    const named = panels.filter(({ name, axes }) => this.panels.includes(name) && axes.some(Boolean));
    const props = { class: "control field", "data-help": `The names on the axes. ${MATHS_HELP}` };
    return named.length > 0 && h("div", props, h("span", { class: "name" }, "Axes"), named.map(row));
  }

  /** @param {Made} made */
  #lookChoices({ panels, sizes, typeSizes, typeSize }) {
    const { style } = this;
    const own = this.panels.length === 1 ? panels.find(({ name }) => name === this.panels[0])?.title : "";
    const title = textBox("Title", style.title ?? own ?? "", (title) => this.#restyle({ title }), { maxlength: 200 });
    const size = dropdown("Size", Object.entries(sizes), style.size, (size) =>
      this.#restyle({ size, type_size: null }),
    );
    const points = typeSizes.map((each) => /** @type {[number, string]} */ ([each, `${each} pt`]));
    const type = dropdown("Type size", points, style.type_size ?? typeSize ?? "", (type_size) =>
      this.#restyle({ type_size }),
    );
    const toggle = (/** @type {keyof typeof SWITCHES} */ name) => {
      const [label, help] = SWITCHES[name];
      return tick(label, style[name], () => this.#restyle({ [name]: !style[name] }), {}, help);
    };
    return [
      named("field", "Title", `It stands above the figure. Leave it empty for none. ${MATHS_HELP}`, title),
      h(
        "div",
        { class: "sizes" },
        named("field", "Size", "Where the figure will go. This sets its width and its type size.", size),
        named("field", "Type size", "The size of the letters, in points. Lines and symbols grow with it.", type),
      ),
      line(toggle("legend"), toggle("greyscale"), this.#solid && this.can3d && toggle("flat")),
    ];
  }
}
