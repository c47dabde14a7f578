/**
 * Trains on an edit before Python has seen it. A view brings a program for each of its runs, from
 * playground/formulas/training.py, and the results become inputs of the view's formulas.
 */

/** @import {Tensor} from "../math/tensor.js" */
/** @import {Formula, Retraining} from "../view.js" */
/** @import {LiveView} from "./live.js" */
/** @import {Points} from "./scene.js" */
import { Graph } from "../math/graph.js";
import { LoopWorker } from "../math/loop.js";
import { tensor } from "../math/tensor.js";
import { asInputs } from "./points.js";
import { equal, sameScene } from "./scene.js";
import { bytesOf, packRun, unpack } from "./wire.js";

/**
 * @typedef {object} Program As in training.py.
 * @property {Formula} can_fit
 * @property {Formula} milliseconds
 * @property {Record<string, Formula>} trained
 * @property {Record<string, Formula>} untrained
 */

/** Work of at most so many estimated milliseconds is done within the frame. More goes to the worker. */
const IN_A_FRAME_MS = 10;
/** The most work that is done within the frame during a drag, when every frame has to paint as well. */
const IN_EVERY_FRAME_MS = 2;
/** Beyond this, Python is asked during a gesture, and the browser trains only after it. */
const IN_A_GESTURE_MS = 300;

/** One serves all pages. It starts when it is first needed. @type {LoopWorker | undefined} */
let worker;

/** One run of a view. */
class Run {
  /** @param {Retraining} spec */
  constructor(spec) {
    this.spec = spec;
    const { tree, graph } = unpack(bytesOf(spec.program));
    /** @type {Program} */
    this.program = tree;
    this.graph = graph;
    /** Answers questions about the newest scene while `graph` is at work on an earlier one. */
    this.sizes = new Graph(graph.steps);
  }

  /** Put the parts into the `results`. @param {Map<string, Tensor>} results */
  collect(results) {
    const { graph, program } = this;
    for (const [part, formula] of Object.entries(graph.number(program.can_fit) ? program.trained : program.untrained)) {
      const { data, shape } = graph.get(formula);
      results.set(`run:${this.spec.name}:${part}`, { data: data.slice(), shape });
    }
  }

  /** Have the worker do the loop. */
  async delegate() {
    const { graph } = this;
    if (!graph.number(this.program.can_fit)) return;
    const index = graph.steps.findIndex(([operation]) => operation === "loop");
    const [, inputs, round] = graph.steps[index];
    worker ??= new LoopWorker();
    const operands = inputs.map((input) => graph.result(input));
    graph.handed.set(index, await worker.run(operands, round));
  }
}

export class Trainer {
  /** @type {Run[] | null} */
  #runs = null;
  /** @type {Retraining[]} */
  #specs = [];
  /** What the newest training was started for. @type {{points: Points, settings: unknown, revision: number} | null} */
  #begun = null;
  /** The revision of the scene that the results are for. */
  #revision = -1;
  /** The gesture in which the newest training was started. @type {object | null} */
  #gesture = null;
  #failed = false;
  /** Whether to go on with no worker if that fails. A live page does, as it cannot ask Python instead. */
  isAlone = false;
  hasWorker = true;

  /** @param {LiveView} live @param {() => void} onfit called when the worker has made a fit */
  constructor(live, onfit) {
    this.live = live;
    this.onfit = onfit;
    /** The inputs that stand in for Python's runs. @type {Map<string, Tensor>} */
    this.results = new Map();
    /** How often they have changed. */
    this.fits = 0;
    this.running = false;
  }

  /** Take the new view. Results for a later edit than it answers stay, if it trains in the same way. */
  present() {
    const [old, specs] = [this.#specs, this.live.view.retrained];
    const programs = (/** @type {Retraining[]} */ all) => all.map(({ name, program }) => [name, program]);
    const isAlike = equal(programs(old), programs(specs));
    this.#specs = specs;
    if (!isAlike) this.#runs = null;
    const { answered } = this.live.transport;
    if (!isAlike || !this.edited.length || (this.#begun?.revision ?? answered) <= answered) this.#forget();
    else if (this.#revision <= answered) this.results.clear();
  }

  /** What the view follows that has changed since it was made: names of settings, and "points". */
  get edited() {
    return this.live.view.follows.filter((name) => this.live.hasChanged(name));
  }

  /** Whether the view can follow every change since it was made. */
  get canFollow() {
    const { scene, shown, view, store, waiting } = this.live;
    if (!this.#specs.length || this.#failed || waiting) return false;
    const compared = view.follows.includes("points") ? { ...scene, points: shown.points } : scene;
    return sameScene(compared, shown, [...view.follows, ...store.rules.looks]) && this.#isOfOneKind();
  }

  /** Whether there are edits, and they are trained on quickly enough for Python to hear of them later. */
  get keepsUp() {
    return this.edited.length > 0 && this.canFollow && this.#milliseconds() <= IN_A_GESTURE_MS;
  }

  /** Train on the newest scene, unless that has been done or begun. */
  update() {
    if (!this.edited.length) {
      if (this.results.size && !this.live.waiting) this.fits++;
      if (!this.live.waiting) this.#forget();
      return;
    }
    const wanted = { points: this.live.points, settings: this.#specs.map((spec) => this.#settings(spec)) };
    const isBegun = this.#begun?.points === wanted.points && equal(this.#begun.settings, wanted.settings);
    if (this.running || isBegun || !this.canFollow) return;
    const [milliseconds, { gesture, revision }] = [this.#milliseconds(), this.live.store];
    if (milliseconds > IN_A_GESTURE_MS && gesture.open) return;
    const isDragged = gesture === this.#gesture && gesture.open;
    this.#gesture = gesture;
    this.#begun = { ...wanted, revision };
    this.#train(this.hasWorker && milliseconds > (isDragged ? IN_EVERY_FRAME_MS : IN_A_FRAME_MS));
  }

  /** Without the worker, it has finished when it returns. @param {boolean} inWorker */
  async #train(inWorker) {
    const [runs, begun] = [this.#everyRun(), this.#begun];
    try {
      runs.forEach(({ graph }, i) => {
        graph.handed.clear();
        this.#give(graph, this.#specs[i]);
      });
      this.running = inWorker;
      if (inWorker) await Promise.all(runs.map((run) => run.delegate()));
      if (begun && begun === this.#begun) {
        const results = new Map();
        for (const run of runs) run.collect(results);
        this.results = results;
        this.#revision = begun.revision;
        this.fits++;
      }
    } catch (error) {
      // A site can forbid workers.
      if (inWorker && this.isAlone) {
        this.hasWorker = false;
        this.#begun = null;
      } else {
        this.#failed = true;
        console.error(error);
      }
    }
    this.running = false;
    if (inWorker) this.onfit();
  }

  /** The runs of the newest scene, for a request to carry, so that Python need not train them again. */
  forPython() {
    if (this.#revision < this.live.store.urgent) return {};
    const runs = this.#specs.flatMap(({ name }) => packRun((part) => this.results.get(`run:${name}:${part}`)) ?? []);
    return runs.length ? { runs } : {};
  }

  #forget() {
    this.results.clear();
    this.#begun = null;
  }

  /** Programs are read when they are first needed, so that no picture waits for that. */
  #everyRun() {
    this.#runs ??= this.#specs.map((spec) => new Run(spec));
    return this.#runs;
  }

  /** Whether the points have the inputs and classes that the view was made for. */
  #isOfOneKind() {
    const { points } = this.live;
    return this.#specs.every(
      (spec) => spec.inputs === points.x.length && spec.classes === (points.classes?.length ?? 0),
    );
  }

  #milliseconds() {
    return this.#everyRun().reduce((total, { sizes, program }, i) => {
      this.#give(sizes, this.#specs[i]);
      return total + sizes.number(program.milliseconds);
    }, 0);
  }

  /** @param {Retraining} spec @returns {[string, any][]} */
  #settings(spec) {
    const { scene, view } = this.live;
    return Object.entries(spec.settings).map(([name, unset]) => [
      name,
      view.follows.includes(name) ? (scene.settings[name] ?? unset) : unset,
    ]);
  }

  /** @param {Graph} graph @param {Retraining} spec */
  #give(graph, spec) {
    for (const [name, input] of Object.entries(asInputs(this.live.points))) graph.set(name, input);
    for (const [name, value] of this.#settings(spec)) graph.set(`setting:${name}`, tensor(value));
  }

  /** Give a view's formulas the results, and tell them what has been edited. @param {Graph} graph */
  feed(graph) {
    const edited = this.edited.flatMap((name) => [`edited:${name}`, "edited:any"]);
    for (const source of graph.sources) {
      if (source.startsWith("run:")) graph.set(source, this.results.get(source));
      else if (source.startsWith("edited:")) graph.set(source, edited.includes(source) ? tensor(1) : undefined);
    }
  }
}
