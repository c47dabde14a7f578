/** Moves numeric settings to new values over some seconds. */

/** @import {Graph} from "../math/graph.js" */

export class Glide {
  /** @param {Graph} graph holds the present values @param {Record<string, any>} to @param {number} seconds */
  constructor(graph, to, seconds) {
    this.to = to;
    this.seconds = seconds;
    this.part = 0;
    /** @type {Record<string, number>} */
    this.from = {};
    graph.steps.forEach(([operation, , name], $) => {
      if (operation === "setting" && typeof to[name] === "number") this.from[name] = graph.number({ $ });
    });
  }

  get done() {
    return this.part >= 1;
  }

  /** The settings after this much more time. @param {number} seconds */
  advance(seconds) {
    this.part += seconds / this.seconds;
    const eased = 0.5 - 0.5 * Math.cos(Math.PI * this.part);
    const between = Object.entries(this.from).map(([name, start]) => [name, start + eased * (this.to[name] - start)]);
    return this.done ? this.to : { ...this.to, ...Object.fromEntries(between) };
  }
}
