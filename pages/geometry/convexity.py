"""Convexity by hand: slide between two weights, or between two points of one class."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from core.arrays import Array, LiveArray
from core.geometry.convex_sets import blend, clip, constraints, corners_of
from core.losses import sign_of
from core.rounding import dot
from pages.geometry.feasible import feasible_panel
from pages.geometry.threshold_unit import (
    data_row,
    fit_at,
    held_fit,
    held_weights,
    hull_marks,
    some_points,
    typed_weights,
    unit_on_show,
)
from playground.charts.data_space import class_key, data_space, line_of
from playground.charts.sweep import sweep_panel
from playground.charts.weight_space import MOST_LINES, Slice, constraint_lines
from playground.experiments.geometry import facts, weights_or
from playground.formulas.formula import POINTER, pairs, pixel, setting
from playground.scene import Scene
from playground.scene.kinds import Choice, Number, Numbers
from playground.scene.settings import MAX_POINTS, START
from playground.scene.viewing import PAIR
from playground.stage import marks
from playground.stage.controls import live, segmented, slider
from playground.stage.layout import Axis, Block, Caption, View, bounds, row, text
from playground.stage.marks import Changes, Layer, Mark, Marks
from playground.stage.text import Tagged, Words, either, number, say, vector
from playground.tabs.fits import set_weights
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

_KINDS = {"weights": "Two weights", "points": "Two points"}
BLEND_OF = Choice(
    "blend_of",
    "Slide between",
    "weights",
    _KINDS,
    role="look",
    help="Join two choices of weights in weight space, or two points of one class in data space.",
)
BLEND = Number(
    "blend",
    "Share ‹λ›",
    0.5,
    0,
    1,
    role="look",
    help="How far along the way from A to B the mix is: 0 at A, and 1 at B.",
)
PIN_PIXELS = 28
"""A handle stands so far above the example that it picks, which can then be dragged too."""
BLEND_TO = Numbers("blend_to", "Second weights", (), tied_to=("weights",))
"""The weights B. The weights A are `start`."""
BLEND_ROWS = Numbers(
    "blend_rows", "Two examples", (-1, -1), MAX_POINTS, role="look", tied_to=("weights",)
)
"""The indices of two examples of one class."""
SEGMENT = Layer("segment", "A to B", "line", "ink", "Each spot on this line is a mix of A and B.")
_HELP = (
    "A set is convex if it holds the whole straight line between any two of its members. Along such a "
    "line, every score changes at a steady rate. Drag anywhere in this plot to move between A and B."
)


def view(scene: Scene) -> View:
    """Either kind of segment, with the scores along it."""
    return _between_weights(scene) if scene[BLEND_OF] == "weights" else _between_points(scene)


def _controls(scene: Scene) -> list[Block]:
    return [data_row(scene, segmented(scene, BLEND_OF))]


def _share_row(scene: Scene, mix: Words) -> Block:
    return row(slider(scene, BLEND, wide=True), text(mix, "mix"))


def _scores_panel(
    scene: Scene, drawn: Marks, reach: Array, label: str, meaning: Words, question: str = ""
) -> Block:
    """Scores against λ. `reach` holds those at the ends."""
    return sweep_panel(
        "scores",
        [marks.Lines([0, 1, 0], color="ink", width=1.5), *drawn],
        bounds([(0, min(0, reach.min())), (1, max(0, reach.max()))]),
        (Axis("share ‹λ›", ticks=[(0, "A"), (0.5, "0.5"), (1, "B")]), Axis(label)),
        live(scene, BLEND),
        None,
        title="Scores from A to B",
        subject=label,
        pad=0.08,
        drag={BLEND: np.rint(100 * np.clip(POINTER[0], 0, 1)) / 100},
        caption=Caption(meaning, question, _HELP),
        grow=0.8,
    )


def _segment(
    scene: Scene, name: str, ends: Sequence[LiveArray], drags: Sequence[Changes], pin: float = 0
) -> list[Mark]:
    """A segment in the panel `name`, with a handle that slides along it and one for each end.

    Those stand `pin` pixels above the ends.
    """
    a, b = ends
    along, pulled = (b - a) / pixel(name), (POINTER - a) / pixel(name)
    slid = np.rint(100 * np.clip(pulled @ along / np.maximum(along @ along, 1), 0, 1)) / 100
    between = blend(a, b, live(scene, BLEND))
    drawn: list[Mark] = [marks.Segments(a, b, color="ink", width=2.5, layer=SEGMENT)]
    for title, end, drag in zip("AB", ends, drags, strict=True):
        head = end + pixel(name) * np.array([0, pin])
        drawn += [
            marks.Segments(end, head, color="accent"),
            marks.Handle(head, title, drag=drag, legend="A and B"),
            marks.Label(head, title, (18, 12), color="accent", size=16, legend="A and B"),
        ]
    return [
        *drawn,
        marks.Handle(between, "Between", "blend-handle", drag={BLEND: slid}, legend="The mix"),
    ]


def _far_apart(scene: Scene, cut: Slice, around: Array) -> tuple[Array, Array]:
    """Two weights well apart in the slice through the opening ones, both feasible if any are."""
    known = facts(scene.points)
    corners = corners_of(cut.box_around(around, 0.2))
    sheet = cut.moved(known.opening, corners)
    rows = constraints(known.data)[: known.prefix[0]]
    terms = np.abs(rows) @ np.abs(sheet).max(axis=0)  # the size of each example's score, in any units
    polygon = clip(sheet, rows / terms[:, None], 1e-12)
    polygon = np.vstack([polygon, known.opening])
    scaled = cut.place(polygon) / np.ptp(corners, axis=0)
    first = np.argmax(np.linalg.norm(scaled - scaled.mean(axis=0), axis=1))
    second = np.argmax(np.linalg.norm(scaled - scaled[first], axis=1))
    return blend(known.opening, polygon[first], 0.7), blend(known.opening, polygon[second], 0.7)


def _between_weights(scene: Scene) -> View:
    """Both ends' lines and their mix, the segment in weight space, and every margin along it."""
    known, inputs = facts(scene.points), scene.points.inputs
    around = np.array([2 * known.opening, -0.3 * known.opening])
    usual = _far_apart(scene, flat := held_fit(scene).slice(), around)
    first, second = weights_or(scene[START], usual[0]), weights_or(scene[BLEND_TO], usual[1])
    second = flat.moved(first, flat.place(second))
    a = setting(START, first)
    b = flat.moved(a, flat.place(setting(BLEND_TO, second)))
    share = live(scene, BLEND)
    fit = fit_at(scene, blend(a, b, share))
    cut, around = fit.slice(), np.vstack([around, first, second])
    polygon, ends = cut.feasible(), [cut.place(a), cut.place(b)]
    moved = cut.moved(a, POINTER)
    drags: list[Changes] = [set_weights(moved), {BLEND_TO: moved}]
    weights = [*constraint_lines(cut), *_segment(scene, "weights", ends, drags)]
    dashed = [
        line_of(end, inputs, color="muted", dashed=True, legend="Boundaries of A and B")
        for end in (a, b)
    ]
    solid = line_of(fit.theta, inputs, color="ink", width=2.5, legend="Boundary of the mix")
    key = Caption(
        "The dashed lines are the boundaries of A and B. The solid line is that of their mix."
    )

    margins = [dot(fit.design, end) * sign_of(fit.t) for end in (a, b)]
    # Of many examples, those that come closest to failing are the ones to see.
    closest = np.argsort(np.minimum(*margins))[:MOST_LINES]
    kinds, lows, highs = fit.t[closest], margins[0][closest], margins[1][closest]
    lines = [
        marks.Segments(pairs(0, lows), pairs(1, highs), color=kinds, opacity=0.7),
        marks.Dots(pairs(share, blend(lows, highs, share)), color=kinds, shape=kinds),
    ]
    reach = constraints(known.data) @ np.array([first, second]).T
    reach = reach[np.argsort(reach.min(axis=1))[:MOST_LINES]]
    some = f" Only the lowest {MOST_LINES} are drawn." if len(fit.points) > MOST_LINES else ""
    meaning = f"Each line is one point’s score, flipped for ●. Above 0, the point is right.{some}"
    inside = [~np.any(fit_at(scene, end).wrong) for end in (a, b)]
    status = either(
        inside[0] & inside[1],
        "A and B are not both feasible, so a mix of them may get a point wrong.",
        "A and B get every point right, and so does every mix of them. The feasible region is convex.",
    )
    mix = say(
        r"The mix is $(1 - \lambda) A + \lambda B$ = {}",
        Tagged("blended", vector(fit.theta, known.size, fit.digits)),
    )
    return View(
        controls=_controls(scene),
        panels=[
            data_space("data", fit, dashed, line=solid, caption=key),
            feasible_panel(fit, weights, around, polygon, known.separable),
            _scores_panel(
                scene,
                lines,
                reach,
                "signed score",
                meaning,
                "Can a line dip below 0 in the middle only?",
            ),
        ],
        footer=[_share_row(scene, mix)],
        status=status,
        hint="Drag A, B or the mix. Can the mix leave the green while A and B stay in it?",
        fits=unit_on_show(fit),
        probes=fit.probes | {"a": a, "b": b, "region": polygon},
    )


def _two_of_a_class(scene: Scene) -> Array:
    """The chosen examples if they share a class, or else two that are far apart in the larger class."""
    t, at = scene.points.t, scene.points.positions
    rows = np.array(scene[BLEND_ROWS]).astype(int)
    if rows.min() >= 0 and rows.max() < len(t) and t[rows[0]] == t[rows[1]]:
        return rows
    kin = np.flatnonzero(t == (t.mean() >= 0.5))
    extremes = [kin[pick(at[kin, axis])] for axis in (0, 1) for pick in (np.argmin, np.argmax)]
    return np.array(
        max(product(extremes, repeat=2), key=lambda two: np.linalg.norm(at[two[0]] - at[two[1]]))
    )


def _between_points(scene: Scene) -> View:
    """The segment among the hulls, and the score along it."""
    fit, known, share = held_fit(scene), facts(scene.points), live(scene, BLEND)
    usual = _two_of_a_class(scene)
    rows = setting(BLEND_ROWS, usual)
    ends, kind = [fit.at[rows[0]], fit.at[rows[1]]], fit.t[rows[0]]
    # An end snaps to the nearest example. If that is of the other class, the other end follows.
    away = np.sum(((fit.at - POINTER) / pixel("data") + np.array([0, PIN_PIXELS])) ** 2, axis=1)
    nearest = np.argmin(away)
    kin = fit.t == fit.t[nearest]
    farthest = np.argmax(np.where(kin, away, -1))
    stays = [np.where(kin[rows[end]], rows[end], farthest) for end in (0, 1)]
    drags: list[Changes] = [
        {BLEND_ROWS: pairs(nearest, stays[1])},
        {BLEND_ROWS: pairs(stays[0], nearest)},
    ]
    between = blend(ends[0], ends[1], share)
    at_ends = fit.scores_at(np.stack(ends))[:, 0]
    z = np.concatenate([at_ends, blend(at_ends[:1], at_ends[1:], share)])
    sides = fit.coding.decide(z[:, None])

    hulls = [mark for each in (0, 1) for mark in hull_marks(known.hulls[each], each, 0.6)]
    key = Caption(
        [class_key(fit), " Each outline holds all the mixes of one class’s points."],
        "On XOR, where do the outlines cross?",
    )
    picture = data_space(
        "data", fit, hulls, _segment(scene, "data", ends, drags, PIN_PIXELS), caption=key, grow=1.3
    )
    line = [
        marks.Segments(pairs(0, z[0]), pairs(1, z[1]), color=kind, width=2.5),
        marks.Dots(pairs(np.stack([0, 1, share]), z), color=sides, shape=sides),
    ]
    weights = held_weights(scene)
    reach = weights[0] + scene.points.x @ weights[1:]
    mix = say(
        r"The mix is $(1 - \lambda) A + \lambda B$ = {}, with score $z$ = {}",
        Tagged("blended", vector(between, scene.points.inputs, facts(scene.points).digits)),
        number(z[2]),
    )
    status = either(
        sides[0] == sides[1],
        "The boundary runs between A and B, so one of the two gets a wrong answer.",
        "A and B get the same answer, and so does every spot between them. Each region is convex.",
    )
    meaning = "The score follows a straight line. If A and B are on one side of 0, so is every mix."
    return View(
        controls=_controls(scene),
        panels=[picture, _scores_panel(scene, line, reach, "score z", meaning)],
        footer=[_share_row(scene, mix), typed_weights(fit)],
        status=status,
        hint="Drag A or B to another point, or slide the handle between them.",
        fits=unit_on_show(fit),
        probes=fit.probes | {"rows": rows, "between": between, "scores": z},
    )


TAB = Tab(
    "convex",
    "Convex sets",
    view,
    help="If two things are in a convex region, so is the whole straight line between them.",
    accepts=some_points,
    uses=(START, PAIR, BLEND_OF, BLEND, BLEND_TO, BLEND_ROWS),
    topics=[
        Topic(
            "convex-sets",
            "Convex sets",
            "A convex set holds the whole segment between any two of its points.",
            group="features",
            place=10,
            lesson="convex",
            panel="weights",
            words="convexity, convex combination, XOR",
        ),
    ],
)
