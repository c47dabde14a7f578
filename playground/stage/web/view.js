/** The types of a view. Do not edit: `python -m scripts.view_types` writes this file. */

/** @import {Scene} from "./session/scene.js" */

/**
 * @typedef {{$: number}} Formula A step of the graph. An array arrives as one too.
 * @typedef {Formula | number | boolean} Live
 * @typedef {Record<string, any>} Changes By a setting's name: a value, a formula, or null to unset it.
 * @typedef {string | Numeral | Either | Toned | Tagged | Maths | Offer | Steady | OnDevice | ByProgress | Words[]}
 *   Words
 * @typedef {Dots | Path | Area | Segments | Boxes | Lines | Tally | Label | Handle | Shading | Contours | Mosaic} Mark
 * @typedef {Panel | Card | Row | Column | Paragraph | RowLabel | Table | PlayBar | Select | Segmented | Chips | Toggle
 *   | TextBox | Slider | Thumbnails | TabBar | Entry | Button | Menu | Fold | DrawingTools | Tile | Shelf | Gallery}
 *   Block
 * @typedef {{kind: "OpenFile"} | {kind: "Share"} | {kind: "ShowQrCode"} | {kind: "ShowFigure", panel: string} | {kind:
 *   "ShowCode"} | {kind: "SaveScene"} | {kind: "SavePoints"} | {kind: "SaveHistory"} | {kind: "SaveLivePage"} | {kind:
 *   "AddPin"} | {kind: "RestorePin", index: number} | {kind: "RemovePin", index: number} | {kind: "GoToStep", number:
 *   number, afresh: boolean} | {kind: "OpenPage", file: string, number: number} | {kind: "NoteSolutionSeen", goal:
 *   string} | {kind: "SetNotation", name: string} | {kind: "ShowHandInCode"} | {kind: "ResumeHomework"} | {kind:
 *   "EditSequence"} | {kind: "PreviewStep", number: number} | {kind: "KeepSolution"} | {kind: "CopySteps"} | {kind:
 *   "ShowMarks"}} Command
 * @typedef {{ask: "open", pasted?: string} | {ask: "share", root: string, show?: string, sequence?: string, agreed?:
 *   boolean, confirmed?: boolean, for_class?: boolean} | {ask: "scene to share"} | {ask: "figure", figure:
 *   Record<string, any>} | {ask: "code", fit?: number} | {ask: "history"} | {ask: "live", agreed?: boolean, step?:
 *   number, reached?: number} | {ask: "preview", caption: string} | {ask: "present", sequence: string, slide?: number}
 *   | {ask: "turn", slide: number} | {ask: "copy", lesson?: string} | {ask: "lessons"} | {ask: "outline", sequence:
 *   string, whole?: boolean} | {ask: "review", sequence: string} | {ask: "hand in", work: Record<string, any>} | {ask:
 *   "resume", text: string, work: Record<string, any>} | {ask: "read codes", sequence: string, text?: string, files?:
 *   Array<[string, string]>} | {ask: "mark", sequence: string, cells: Array<any>}} ServerCommand
 * @typedef {"view" | "pageWide" | "unpinned" | "deferred" | "step" | "place" | "notWork" | "undoable"} Trait
 * @typedef {{color?: string | Live, opacity?: Live, width?: number, dashed?: Live, show?: Live, where?: Formula,
 *   examples?: boolean, drag?: Changes, drag_name?: string, click?: Array<Changes>, layer?: Layer, key: string}}
 *   MarkOptions
 * @typedef {{kind: "number", number: Live, digits: Live, style: "short" | "fixed" | "whole" | "percent" | "signed" |
 *   "exact"}} Numeral
 * @typedef {{kind: "either", which: Live, options: Array<Words>}} Either
 * @typedef {{kind: "toned", tone: string, words: Words}} Toned
 * @typedef {{kind: "tagged", testid: string, words: Words}} Tagged
 * @typedef {{kind: "maths", math: Array<any>}} Maths
 * @typedef {{kind: "offer", words: Words, changes: Changes}} Offer
 * @typedef {{kind: "steady", words: Words}} Steady
 * @typedef {{kind: "device", mouse: Words, touch: Words}} OnDevice
 * @typedef {{kind: "progress", goal: string, words: Words, shown: Words, solved: Words}} ByProgress
 * @typedef {{name: string, title: string, symbol: "line" | "area" | "ring" | "star", color: string, help: string}}
 *   Layer
 * @typedef {MarkOptions & {kind: "dots", at: Formula, size?: number, shape: "circle" | "square" | "triangle" |
 *   "diamond" | "cross" | "plus" | "star" | Live, hollow: Live, ring: boolean}} Dots
 * @typedef {MarkOptions & {kind: "path", at: Formula}} Path
 * @typedef {MarkOptions & {kind: "area", at: Formula}} Area
 * @typedef {MarkOptions & {kind: "segments", start: Formula, end: Formula, arrow: boolean}} Segments
 * @typedef {MarkOptions & {kind: "boxes", start: Formula, end: Formula}} Boxes
 * @typedef {MarkOptions & {kind: "lines", planes: Formula, side: boolean}} Lines
 * @typedef {MarkOptions & {kind: "tally", planes: Formula}} Tally
 * @typedef {MarkOptions & {kind: "label", at: Formula, words: Words, offset: [number, number], align: "left" | "center"
 *   | "right", size: number, room?: number, shorter: Words}} Label
 * @typedef {MarkOptions & {kind: "handle", at: Formula, name: string, testid?: string, keeps?: Formula}} Handle
 * @typedef {MarkOptions & {kind: "shading", values: Formula, ramp: Array<[number, string, number]>, samples: number,
 *   work: number}} Shading
 * @typedef {MarkOptions & {kind: "contours", values: Formula, levels: Formula, samples: number, work: number}} Contours
 * @typedef {MarkOptions & {kind: "mosaic", planes: Formula, values: Formula, hatched: Formula, filled: boolean}} Mosaic
 * @typedef {{label: string, log: boolean, ticks?: Array<[number, string]>, longer_names?: Array<string>}} Axis
 * @typedef {{text: Words, question: Words, help: string}} Caption
 * @typedef {{kind: "panel", name: string, title: Words, marks: Array<Mark>, box: [number, number, number, number], x?:
 *   Axis, y?: Axis, subject: any, equal: boolean, pad: number, follow: "grow" | "fixed", draw?: "classes" | "values" |
 *   "labels", drag?: Changes, traces: boolean, tools: Array<Block>, caption: Caption, key: boolean, grow: number,
 *   width: number, reach?: Formula}} Panel
 * @typedef {{kind: "card", name: string, children: Array<Block>, title: Words, grow: number, help: string, width:
 *   number}} Card
 * @typedef {{kind: "row", name: string, children: Array<Block>, grow: number}} Row
 * @typedef {{kind: "column", name: string, children: Array<Block>, grow: number, whole: boolean}} Column
 * @typedef {{kind: "text", name: string, words: Words, testid?: string, show: Live, help?: string}} Paragraph
 * @typedef {{kind: "text", name: string, words: Words, testid?: string, show: Live, help?: string}} RowLabel
 * @typedef {{kind: "table", name: string, head: Array<Words>, rows: Array<Array<Words>>, lit: Live, length?: Live}}
 *   Table
 * @typedef {{values: Formula, color: string}} Curve
 * @typedef {{label: string, value: Words, help: string}} Readout
 * @typedef {{kind: "playbar", name: string, field: string, value: Live, steps: Formula, curves: Array<Curve>, title:
 *   string, readouts: Array<Readout>, even: boolean, reset: Changes, tools: Array<Block>, opens?: Changes, is_open:
 *   boolean}} PlayBar
 * @typedef {{panel: string, words: Words}} TourStop
 * @typedef {{name: string, met: Live}} TaskStatus
 * @typedef {{name: string, program: string, settings: Changes, inputs: number, classes: number, any_points: boolean}}
 *   Retraining
 * @typedef {{kind: "select", name: string, label: string, value: any, help: string, options: Array<[any, string]>}}
 *   Select
 * @typedef {{kind: "segmented", name: string, label: string, value: any, help: string, options: Array<[string,
 *   string]>}} Segmented
 * @typedef {{kind: "chips", name: string, label: string, value: any, help: string, options: Array<[string, string]>}}
 *   Chips
 * @typedef {{kind: "toggle", name: string, label: string, value: any, help: string}} Toggle
 * @typedef {{kind: "textbox", name: string, label: string, value: any, help: string, longest: number, on_enter?:
 *   Command, wraps: boolean, prefix: string}} TextBox
 * @typedef {{label: string, product: Live, help: string}} Reciprocal
 * @typedef {{kind: "slider", name: string, label: string, value: any, help: string, span: [number, number], limits:
 *   [number, number], step: number, whole: boolean, log: boolean, percent: boolean, wide: boolean, blank: boolean,
 *   ticks: Array<[number, string]>, also: Changes, reciprocal?: Reciprocal, automatic?: Live, stops?: Array<number>}}
 *   Slider
 * @typedef {{kind: "thumbnails", name: string, label: string, value: any, help: string, options: Array<[string, string,
 *   Array<string>, string]>}} Thumbnails
 * @typedef {{name: string, title: string, help: string, changes: Changes}} TabChoice
 * @typedef {{kind: "tabs", name: string, label: string, value: any, help: string, options: Array<TabChoice>}} TabBar
 * @typedef {{kind: "entry", name: string, label: string, field: string, values: Formula, index: number, digits: Live,
 *   also: Changes, help: string}} Entry
 * @typedef {{at: Array<number>, target: number, index?: number}} PutPoint
 * @typedef {{kind: "button", name: string, label: Words, changes: Changes, help: string, scene?: Scene, command?:
 *   Command, put?: PutPoint, glide: number, key?: string, primary: boolean, in_menu: boolean, enabled: Live, show:
 *   Live}} Button
 * @typedef {{kind: "menu", name: string, children: Array<Block>, label: string, help: string}} Menu
 * @typedef {{kind: "fold", name: string, children: Array<Block>, label: string, help: string, changed: Array<string>}}
 *   Fold
 * @typedef {{kind: "tools", name: string, classes: number, target: string}} DrawingTools
 * @typedef {{kind: "tile", name: string, children: Array<Block>, shapes: Array<[string, string]>, terms:
 *   Array<string>}} Tile
 * @typedef {{kind: "shelf", name: string, children: Array<Block>, title: string}} Shelf
 * @typedef {{kind: "gallery", name: string, children: Array<Block>, search?: TextBox, examples: Array<string>}} Gallery
 */

export {};
