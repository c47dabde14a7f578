"""All the fits in data space, and as a cloud in weight space."""

from dataclasses import replace
from itertools import combinations
from typing import Unpack

import numpy as np
from contourpy import contour_generator

from core.arrays import Array, LiveArray
from core.features import polynomial
from core.generators import GENERATORS
from playground.charts.data_space import class_key, data_panel, examples, hollow_key
from playground.experiments.many_samples import design_at
from playground.formulas.formula import GRID, across, lift, pairs
from playground.parts.samples.live import LiveSamples
from playground.scene.settings import DATA
from playground.scene.viewing import PAIR
from playground.stage import marks
from playground.stage.controls import Select
from playground.stage.layout import Axis, Box, Caption, Panel, bounds
from playground.stage.marks import Layer, Mark, Stroke
from playground.stage.text import Words, number, say, subscripted
from playground.tabs.fits import live_points

FITS = Layer("fits", "Each fit", "line", "muted", "The model that was fitted to one sample.")
NEWEST = Layer(
    "newest", "Newest", "line", "ink", "The fit to the newest sample, whose points are shown."
)
MEAN = Layer("mean", "Mean fit", "line", "bad", "The model whose score is the mean of all the fits'.")
TRUTH = Layer("truth", "Truth", "line", "good", "The mean target at each input, which no fit is told.")

MOST_POINTS = 100
"""Of a larger sample, only so many points are drawn."""
_SHEETS = 16
"""The fits are dealt into so many faint marks, so that the picture is darker where many lie."""
_TRACING_SIDE = 44
_HELP = (
    "A sample is one training set. The same model is fitted to each, and every fit is drawn faintly. "
    "Where the lines spread widely, the answer depends on the luck of the sample."
)


def samples_panel(many: LiveSamples) -> Panel:
    """Data space. Points can be edited there only if they are the ones that are resampled."""
    shown, box = live_points(many.scene), _box(many)
    is_curve = many.points.inputs == 1 and not many.points.classes
    lines = _curves(many) if is_curve else _level_lines(many, box)
    drawn = [
        *lines,
        _truth(many),
        _model(
            many,
            many.of_newest(many.fits.thetas),
            color=NEWEST.color,
            width=1.5,
            layer=NEWEST,
            show=many.any_shown,
        ),
        _model(
            many,
            many.mean_of(many.fits.thetas),
            color=MEAN.color,
            width=3,
            layer=MEAN,
            show=many.shown > 1,
        ),
        *([] if many.is_generated else examples(shown)),
        _newest_points(many),
    ]
    panel = data_panel("samples", shown, drawn, title="One fit for each sample", key=True)
    panel = replace(panel, box=box, caption=Caption(_caption(many), help=_HELP), grow=1.5, width=18)
    return replace(panel, draw=None, tools=()) if many.is_generated else panel


def _positions(many: LiveSamples) -> Array:
    """(k, n, 2): where the samples' points stand in data space."""
    x, t = many.samples.x, many.samples.t
    heights = np.zeros_like(t) if many.points.classes else t
    return np.dstack([x, heights])[..., :2]


def _box(many: LiveSamples) -> Box:
    if not many.is_generated:
        return live_points(many.scene).box
    left, right, bottom, top = bounds(_positions(many))
    room = 0.4 * (top - bottom) if many.points.inputs == 1 else 0
    return left, right, bottom - room, top + room


def _level(many: LiveSamples) -> float:
    """The score at which a model of two inputs is drawn: its boundary, or a middling value."""
    return 0.0 if many.points.classes else float(f"{many.samples.t.mean():.2g}")


def _faint(at: LiveArray) -> Mark:
    return marks.Path(at, color=FITS.color, width=1, opacity=0.28, layer=FITS)


def _curves(many: LiveSamples) -> list[Mark]:
    x = np.concatenate([across("samples", 2 if many.study.degree < 2 else 80), [np.nan]])
    z = np.where(many.is_shown[:, None], many.fits.thetas @ design_at(many.study, x[:, None]).T, np.nan)
    sheets = range(min(_SHEETS, many.study.count))
    return [_faint(pairs(x, z[first::_SHEETS]).reshape(-1, 2)) for first in sheets]


def _level_lines(many: LiveSamples, box: Box) -> list[Mark]:
    if not many.study.degree:
        return []
    if many.study.degree == 1:
        b, w1, *w2 = many.weights.T
        planes = np.column_stack([w1, w2[0] if w2 else 0 * b, b - _level(many)])
        return [
            marks.Lines(
                planes, where=many.is_shown, color=FITS.color, width=1, opacity=0.28, layer=FITS
            )
        ]
    traced, drawn = _traced(many, box), []
    for first in range(min(_SHEETS, len(traced))):
        curves = traced[first::_SHEETS]
        ends = np.cumsum([0, *map(len, curves)])
        so_far = np.sum(many.is_shown[first::_SHEETS])
        drawn.append(_faint(lift(np.vstack(curves))[: lift(ends)[so_far]]))
    return drawn


def _traced(many: LiveSamples, box: Box) -> list[Array]:
    """Each fit's level line, ending in NaN. It is traced past the box, as a plot shows more."""
    left, right, bottom, top = box
    shares = np.linspace(-0.35, 1.35, _TRACING_SIDE)
    x, y = left + shares * (right - left), bottom + shares * (top - bottom)
    grid = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    scores = many.fits.thetas @ design_at(many.study, grid).T - _level(many)
    gap, traced = np.full((1, 2), np.nan), []
    for each in scores.reshape(-1, len(y), len(x)):
        curves = contour_generator(x, y, each, line_type="Separate").lines(0)
        traced.append(np.vstack([gap, *(np.vstack([np.asarray(curve), gap]) for curve in curves)]))
    return traced


def _model(many: LiveSamples, theta: LiveArray, **look: Unpack[Stroke]) -> Mark:
    """One model in one stroke."""
    if many.points.inputs == 1 and not many.points.classes:
        x = across("samples")
        return marks.Path(pairs(x, design_at(many.study, x[:, None]) @ theta), **look)
    return marks.Contours(design_at(many.study, GRID) @ theta, [_level(many)], **look)


def _truth(many: LiveSamples) -> Mark | None:
    truth = GENERATORS[many.scene[DATA]].truth if many.is_generated else None
    if truth is None:
        return None
    look: Stroke = {"color": TRUTH.color, "width": 3, "layer": TRUTH}
    if many.points.inputs == 2:
        return marks.Contours(truth(GRID), [_level(many)], **look)
    x = np.linspace(many.samples.x.min(), many.samples.x.max(), 300)
    return marks.Path(np.column_stack([x, truth(x[:, None])]), **look)


def _newest_points(many: LiveSamples) -> Mark | None:
    at = many.of_newest(_positions(many)[:, :MOST_POINTS])
    if not many.is_generated:
        rings = marks.Dots(at, 3.5, ring=True, color="ink", legend="In the newest sample")
        return rings if many.study.n <= MOST_POINTS else None
    if not many.points.classes:
        return marks.Dots(at, color="class1", legend="Newest sample")
    t = np.where(many.any_shown, many.of_newest(many.samples.t[:, :MOST_POINTS]), 0)
    return marks.Dots(at, color=t, shape=t, legend="{}")


def _caption(many: LiveSamples) -> Words:
    n, points = many.study.n, many.points
    if many.is_generated:
        some = f"{MOST_POINTS} of the {n:,}" if n > MOST_POINTS else f"the {n}"
        words: list[Words] = [f"The symbols are {some} points of the newest sample."]
    else:
        rings = " Rings mark the points in the newest sample." if n <= MOST_POINTS else ""
        words = [class_key(shown := live_points(many.scene)), hollow_key(shown), rings]
    if points.inputs == 2 and not points.classes:
        level = say(" Each line joins the spots where a model predicts {}.", number(_level(many)))
        words.append(level if many.study.degree else " A constant has no lines to draw here.")
    return words


def cloud_panel(many: LiveSamples) -> Panel:
    """Weight space, with a dot for each fit."""
    features = polynomial(max(many.study.degree, 1), many.points.inputs)
    names = ["‹b›", *(f"‹w›{subscripted(str(j))} ({each.title})" for j, each in enumerate(features, 1))]
    weights = many.weights
    if not many.study.degree:  # a constant is a line whose weights are 0
        weights = np.pad(weights, [(0, 0), (0, len(features))])
    choices = list(combinations(range(len(names)), 2))
    usual = (0, 1) if many.points.inputs == 1 or not many.study.degree else (1, 2)
    pair = next((each for each in choices if each == many.scene.chosen.get(PAIR.name)), usual)
    offered = [each for each in choices if len(names) <= 7 or set(each) & set(pair)]
    options = [(each, " and ".join(names[j] for j in each)) for each in offered]

    at = weights[:, pair]
    box, outside = _box_of_most(at)
    drawn = [
        marks.Dots(at, 3, color=FITS.color, opacity=0.5, where=many.is_shown, layer=FITS),
        marks.Dots(many.of_newest(at), 4.5, color=NEWEST.color, layer=NEWEST),
        marks.Dots(many.mean_of(at), 7, "diamond", color=MEAN.color, layer=MEAN),
    ]
    beyond = f" Outside the picture: {outside} of all {len(at)}." if outside else ""
    caption = Caption(
        f"Each dot is one fit, and the diamond is their mean.{beyond}",
        help="Each spot is a pair of weights. The wider the cloud, the less a sample says about them.",
    )
    decades = np.rint(np.log10(np.diff(box)[::2])).tolist()
    return Panel(
        "weights",
        "Weight space",
        drawn,
        box,
        *(Axis(names[j]) for j in pair),
        subject=(many.scene[DATA], many.points.axes, pair, decades),
        tools=[Select(PAIR.name, PAIR.label, pair, options)] if len(options) > 1 else [],
        caption=caption,
    )


def _box_of_most(at: Array) -> tuple[Box, int]:
    """A box round the positions but for very far ones, and how many those are."""
    low, high = np.quantile(at, [0.05, 0.95], axis=0, method="nearest")
    reach = 1.5 * (high - low)
    is_near = ((at >= low - reach) & (at <= high + reach)).all(axis=1)
    return bounds(at[is_near], low, high), int(np.sum(~is_near))
