/** Operations that change an array's shape: indexing, joining, reducing, multiplying matrices. */

/** @import {Allocate, Operation, Tensor} from "./tensor.js" */
import { commonShape, ELEMENTWISE, ShapeError, sizeOf, tensor } from "./tensor.js";

/** @type {Allocate} */
const fresh = (size) => new Float64Array(size);

/** The sizes before, along and after an axis. @param {number[]} shape @param {number} axis */
const around = (shape, axis) => [sizeOf(shape.slice(0, axis)), shape[axis], sizeOf(shape.slice(axis + 1))];

/** @param {Tensor} from @param {number} axis @param {Tensor} indices @param {Allocate} allocate */
function take(from, axis, indices, allocate) {
  const [outer, length, inner] = around(from.shape, axis);
  const picked = indices.data.length;
  const data = allocate(outer * picked * inner);
  const [source, places] = [from.data, indices.data];
  for (let k = 0; k < picked; k++) {
    const index = places[k] + (places[k] < 0 ? length : 0);
    if (!(index >= 0 && index < length)) throw new ShapeError(`No index ${index} in (${from.shape})`);
    const first = (index | 0) * inner; // as a double, an index would be converted at every use
    for (let i = 0; i < inner; i++) {
      for (let o = 0; o < outer; o++) data[(o * picked + k) * inner + i] = source[o * length * inner + first + i];
    }
  }
  return { data, shape: from.shape.toSpliced(axis, 1, ...indices.shape) };
}

/** Python's slice; NaN is an open end. @param {number} length @param {Tensor[]} ends @param {number} step */
function sliceIndices(length, ends, step) {
  const [low, high] = step > 0 ? [0, length] : [-1, length - 1];
  const [start, stop] = ends.map(({ data: [end] }, which) => {
    if (Number.isNaN(end)) return step > 0 === (which === 0) ? low : high;
    return Math.min(high, Math.max(low, end < 0 ? end + length : end));
  });
  const count = Math.max(0, Math.ceil((stop - start) / step));
  return { data: new Float64Array(count).map((_, i) => start + i * step), shape: [count] };
}

/** @param {Tensor[]} inputs @param {(string | number)[]} plan @param {Allocate} allocate */
function index([from, ...given], plan, allocate) {
  let result = from;
  let axis = 0;
  let buffer = allocate; // the first copy is the largest, so it gets the reusable buffer
  /** @param {Tensor} indices */
  const narrow = (indices) => {
    result = take(result, axis, indices, buffer);
    buffer = fresh;
    axis += indices.shape.length;
  };
  for (const part of plan) {
    if (part === "new") result = { data: result.data, shape: result.shape.toSpliced(axis++, 0, 1) };
    else if (part === "rest") axis += from.shape.length + 1 - plan.filter((p) => p !== "new").length;
    else if (part === "take") narrow(given.splice(0, 1)[0]);
    else {
      const ends = given.splice(0, 2);
      if (part === 1 && ends.every((end) => Number.isNaN(end.data[0]))) axis++;
      else narrow(sliceIndices(result.shape[axis], ends, Number(part)));
    }
  }
  return result;
}

/** @type {Operation} */
function concatenate(parts, along, allocate) {
  const axis = along < 0 ? along + parts[0].shape.length : along;
  const total = parts.reduce((sum, part) => sum + part.shape[axis], 0);
  const shape = parts[0].shape.with(axis, total);
  const [outer, , inner] = around(shape, axis);
  const data = allocate(sizeOf(shape));
  let offset = 0;
  for (const part of parts) {
    const run = part.shape[axis] * inner;
    if (part.data.length !== outer * run) throw new ShapeError(`Cannot join (${part.shape}) to (${shape})`);
    for (let o = 0; o < outer; o++) {
      for (let i = 0; i < run; i++) data[o * total * inner + offset + i] = part.data[o * run + i];
    }
    offset += run;
  }
  return { data, shape };
}

/** Unlike NumPy's, it broadcasts its parts. @type {Operation} */
function stack(parts, along, allocate) {
  const shape = commonShape(parts);
  const axis = along < 0 ? along + shape.length + 1 : along;
  const size = sizeOf(shape);
  const widened = parts.map((part) => {
    const whole = part.data.length === size;
    const { data } = whole ? part : ELEMENTWISE.add([part, { data: fresh(size), shape }], null, fresh);
    return { data, shape: shape.toSpliced(axis, 0, 1) };
  });
  return concatenate(widened, axis, allocate);
}

/** @type {Operation} */
function matmul([a, b], _, allocate) {
  const depth = b.shape[0];
  if (a.shape.at(-1) !== depth) throw new ShapeError(`Cannot multiply (${a.shape}) by (${b.shape})`);
  const rows = sizeOf(a.shape.slice(0, -1));
  const columns = b.shape[1] ?? 1;
  const data = allocate(rows * columns);
  const [left, right] = [a.data, b.data];
  for (let r = 0; r < rows; r++) {
    for (let c = 0; c < columns; c++) {
      let sum = 0;
      for (let k = 0; k < depth; k++) sum += left[r * depth + k] * right[k * columns + c];
      data[r * columns + c] = sum;
    }
  }
  return { data, shape: [...a.shape.slice(0, -1), ...b.shape.slice(1)] };
}

/** @typedef {(values: Float64Array, from: number, to: number, by: number) => number} Fold */

/** @param {Fold} fold @returns {Operation} */
function reduction(fold) {
  return ([from], [along, keep], allocate) => {
    if (along === null) return tensor(fold(from.data, 0, from.data.length, 1));
    const axis = along < 0 ? along + from.shape.length : along;
    const [outer, length, inner] = around(from.shape, axis);
    const data = allocate(outer * inner);
    for (let o = 0; o < outer; o++) {
      for (let i = 0; i < inner; i++) {
        data[o * inner + i] = fold(from.data, o * length * inner + i, (o + 1) * length * inner, inner);
      }
    }
    return { data, shape: keep ? from.shape.with(axis, 1) : from.shape.toSpliced(axis, 1) };
  };
}

/** @type {Fold} */
function sum(values, from, to, by) {
  let total = 0;
  for (let i = from; i < to; i += by) total += values[i];
  return total;
}

/** @type {Fold} */
function product(values, from, to, by) {
  let total = 1;
  for (let i = from; i < to; i += by) total *= values[i];
  return total;
}

/** The first largest value (or smallest, for sign -1), or its index. @param {number} sign @param {boolean} place */
function extreme(sign, place) {
  return reduction((values, from, to, by) => {
    let best = from;
    for (let i = from + by; i < to; i += by) if (sign * values[i] > sign * values[best]) best = i;
    return place ? (best - from) / by : values[best];
  });
}

/** By the name of the NumPy function. @type {Record<string, Operation>} */
export const RESHAPING = {
  index,
  concatenate,
  stack,
  matmul,
  sum: reduction(sum),
  mean: reduction((values, from, to, by) => sum(values, from, to, by) / Math.ceil((to - from) / by)),
  prod: reduction(product),
  max: extreme(1, false),
  min: extreme(-1, false),
  argmax: extreme(1, true),
  argmin: extreme(-1, true),
  count: ([from]) => tensor(from.shape[0]),
  argsort: ([{ data }]) => tensor([...data.keys()].sort((i, j) => data[i] - data[j])),
  flatnonzero: ([{ data }]) => tensor([...data.keys()].filter((i) => data[i])),
  cumsum([{ data }]) {
    const totals = tensor(data);
    for (let i = 1; i < data.length; i++) totals.data[i] += totals.data[i - 1];
    return totals;
  },
  reshape([{ data, shape: own }], /** @type {number[]} */ sizes) {
    const shape = sizes.map((length) => (length < 0 ? data.length / -sizeOf(sizes) : length));
    if (sizeOf(shape.map(Math.floor)) !== data.length) {
      throw new ShapeError(`Cannot reshape (${own}) to (${sizes})`);
    }
    return { data, shape };
  },
  transpose([from], _, allocate) {
    if (from.shape.length < 2) return from;
    const [rows, columns] = from.shape;
    const data = allocate(rows * columns);
    for (let r = 0; r < rows; r++) {
      for (let c = 0; c < columns; c++) data[c * rows + r] = from.data[r * columns + c];
    }
    return { data, shape: [columns, rows] };
  },
};
