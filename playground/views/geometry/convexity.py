"""Convexity by hand: slide between two weights, or between two points of one class."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from core.arrays import Array
from core.geometry import blend, clip, constraints
from core.losses import sign_of
from playground.controls import live, segmented, slider
from playground.fields.geometry import BLEND, BLEND_OF, BLEND_ROWS, BLEND_TO
from playground.fields.model import START
from playground.scene import Scene
from playground.stage import marks
from playground.stage.formula import POINTER, pairs, pixel, setting
from playground.stage.layout import Axis, Block, View, bounds, panel, row, text
from playground.stage.marks import Changes, Mark
from playground.stage.text import Words, either, number, say, tagged
from playground.views.data_space import class_key, data_panel, examples, line_of, positions, regions
from playground.views.geometry.cut import Cut, green
from playground.views.geometry.facts import chosen, facts
from playground.views.geometry.shared import (
    classified,
    fit_at,
    held_fit,
    held_weights,
    hull_marks,
    typed_weights,
    vector,
)
from playground.views.markers import upright
from playground.views.weight_space import MOST_LINES, constraint_lines


def view(scene: Scene) -> View:
    """Either kind of segment, with the scores along it."""
    return _weights(scene) if scene[BLEND_OF] == "weights" else _points(scene)


def _controls(scene: Scene) -> list[Block]:
    return [segmented(scene, BLEND_OF)]


def _share(scene: Scene) -> Block:
    return slider(scene, BLEND, wide=True)


def _segment(
    scene: Scene, name: str, ends: Sequence[Array], drags: Sequence[Changes], pin: float = 0
) -> list[Mark]:
    """A segment in the panel `name`, with a handle that slides along it and one for each end.

    Those stand `pin` pixels above the ends.
    """
    a, b = ends
    along, pulled = (b - a) / pixel(name), (POINTER - a) / pixel(name)
    slid = np.rint(100 * np.clip(pulled @ along / np.maximum(along @ along, 1), 0, 1)) / 100
    between = blend(a, b, live(scene, BLEND))
    drawn = [marks.segments(a, b, color="ink", width=2.5)]
    for title, end, drag in zip("AB", ends, drags, strict=True):
        head = end + pixel(name) * np.array([0, pin])
        drawn += [
            marks.segments(end, head, color="accent"),
            marks.handle(head, title, drag=drag),
            marks.label(head, title, (18, 12), color="accent", size=16),
        ]
    return [*drawn, marks.handle(between, "Between", "blend-handle", drag={BLEND: slid})]


def _scores(scene: Scene, drawn: Sequence[Mark], reach: Array, name: str, caption: Words) -> Block:
    """Scores against λ. `reach` holds those at the ends."""
    share = live(scene, BLEND)
    guides = [
        marks.lines([0, 1, 0], color="ink", width=1.5),
        upright(share, width=2),
    ]
    box = bounds([(0, min(0, reach.min())), (1, max(0, reach.max()))])
    return panel(
        "scores",
        "Scores along the segment",
        [*guides, *drawn],
        box,
        Axis("λ", ticks={0: "A", 0.5: "0.5", 1: "B"}),
        Axis(name),
        subject=name,
        drag={BLEND: np.rint(100 * np.clip(POINTER[0], 0, 1)) / 100},
        caption=caption,
        grow=0.8,
    )


def _far_apart(scene: Scene, cut: Cut) -> tuple[Array, Array]:
    """Two weights well apart in the slice through the opening ones, both feasible if any are."""
    known = facts(scene.points)
    left, right, bottom, top = cut.box()
    corners = np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
    sheet = known.opening * (1 - cut.basis.sum(axis=0)) + corners @ cut.basis
    rows = constraints(known.data)[: known.prefix[0]]
    polygon = clip(
        sheet, rows / np.linalg.norm(rows, axis=1, keepdims=True), 1e-9 * np.abs(sheet).max()
    )
    polygon = np.vstack([polygon, known.opening])
    scaled = polygon[:, cut.pair] / (right - left, top - bottom)
    first = np.argmax(np.linalg.norm(scaled - scaled.mean(axis=0), axis=1))
    second = np.argmax(np.linalg.norm(scaled - scaled[first], axis=1))
    return blend(known.opening, polygon[first], 0.7), blend(known.opening, polygon[second], 0.7)


def _weights(scene: Scene) -> View:
    known, inputs = facts(scene.points), scene.points.inputs
    around = np.array([2 * known.opening, -0.3 * known.opening])
    usual = _far_apart(scene, flat := Cut(held_fit(scene), around))
    first, second = chosen(scene[START], usual[0]), chosen(scene[BLEND_TO], usual[1])
    second = np.where(flat.basis.any(axis=0), second, first)
    a = setting(START, first)
    b = np.where(flat.basis.any(axis=0), setting(BLEND_TO, second), a)
    share = live(scene, BLEND)
    fit = fit_at(scene, blend(a, b, share))
    cut = Cut(fit, np.vstack([around, first, second]))
    polygon, ends = cut.feasible(), [a[cut.pair], b[cut.pair]]
    drags: list[Changes] = [
        {field: np.where(cut.basis.any(axis=0), POINTER @ cut.basis, a)} for field in (START, BLEND_TO)
    ]
    weights = [green(polygon), *constraint_lines(cut), *_segment(scene, "weights", ends, drags)]
    data = [
        regions(fit),
        *(line_of(end, inputs, color="muted", dashed=True) for end in (a, b)),
        line_of(fit.theta, inputs, color="ink", width=2.5),
        *examples(fit, wrong=fit.wrong),
    ]

    margins = [fit.design @ end * sign_of(fit.t) for end in (a, b)]
    # Of many examples, those that come closest to failing are the ones to see.
    closest = np.argsort(np.minimum(*margins))[:MOST_LINES]
    kinds, lows, highs = fit.t[closest], margins[0][closest], margins[1][closest]
    lines = [
        marks.segments(pairs(0, lows), pairs(1, highs), color=kinds, opacity=0.7),
        marks.dots(pairs(share, blend(lows, highs, share)), color=kinds, shape=kinds),
    ]
    reach = constraints(known.data) @ np.array([first, second]).T
    reach = reach[np.argsort(reach.min(axis=1))[:MOST_LINES]]
    some = f"The {MOST_LINES} lowest lines." if len(fit.points) > MOST_LINES else "One line an example."
    inside = [~np.any(fit_at(scene, end).wrong) for end in (a, b)]
    status = either(
        inside[0] & inside[1],
        "Convexity promises nothing here: A and B are not both feasible.",
        "A and B are feasible, and so is every mix of them: the feasible region is convex.",
    )
    mix = say(r"$(1 - \lambda) A + \lambda B$ = {}", tagged("blended", vector(fit.theta, known.size)))
    return View(
        controls=_controls(scene),
        panels=[
            data_panel(
                scene,
                data,
                caption=[
                    class_key(fit),
                    " Dashed: A and B. Solid: their mix.",
                ],
            ),
            cut.panel(weights, caption=cut.verdict(polygon, known.separable)),
            _scores(
                scene,
                lines,
                reach,
                "s·z",
                f"{some} Can one dip below 0 between the ends?",
            ),
        ],
        footer=[row(_share(scene), text(mix, "mix"))],
        status=status,
        hint="Drag A, B or the handle between. Can it leave the green while both ends stay in?",
        probes=fit.probes | {"a": a, "b": b, "region": polygon},
    )


def _two_of_a_class(scene: Scene) -> Array:
    """The chosen examples if they share a class, or else two that are far apart in the larger class."""
    t, at = scene.points.t, positions(scene)
    rows = np.array(scene[BLEND_ROWS]).astype(int)
    if rows.min() >= 0 and rows.max() < len(t) and t[rows[0]] == t[rows[1]]:
        return rows
    kin = np.flatnonzero(t == (t.mean() >= 0.5))
    extremes = [kin[pick(at[kin, axis])] for axis in (0, 1) for pick in (np.argmin, np.argmax)]
    return np.array(
        max(product(extremes, repeat=2), key=lambda two: np.linalg.norm(at[two[0]] - at[two[1]]))
    )


def _points(scene: Scene) -> View:
    fit, known, share = held_fit(scene), facts(scene.points), live(scene, BLEND)
    usual = _two_of_a_class(scene)
    rows = setting(BLEND_ROWS, usual)
    ends, kind = [fit.at[rows[0]], fit.at[rows[1]]], fit.t[rows[0]]
    # An end snaps to the nearest example. If that is of the other class, the other end follows.
    away = np.sum(((fit.at - POINTER) / pixel("data")) ** 2, axis=1)
    nearest = np.argmin(away)
    kin = fit.t == fit.t[nearest]
    farthest = np.argmax(np.where(kin, away, -1))
    stays = [np.where(kin[rows[end]], rows[end], farthest) for end in (0, 1)]
    drags: list[Changes] = [
        {BLEND_ROWS: pairs(nearest, stays[1])},
        {BLEND_ROWS: pairs(stays[0], nearest)},
    ]
    between = blend(ends[0], ends[1], share)
    z = fit.scores_at(np.stack([*ends, between]))[:, 0]
    sides = fit.coding.decide(z[:, None])

    hulls = [mark for each in (0, 1) for mark in hull_marks(known.hulls[each], each, 0.6)]
    note = "Outlined: the hulls. On XOR, where do the two classes' segments cross?"
    picture = classified(fit, hulls, note, _segment(scene, "data", ends, drags, 28), grow=1.3)
    line = [
        marks.segments(pairs(0, z[0]), pairs(1, z[1]), color=kind, width=2.5),
        marks.dots(pairs(np.stack([0, 1, share]), z), color=sides, shape=sides),
    ]
    weights = held_weights(scene)
    reach = weights[0] + scene.points.x @ weights[1:]
    mix = say(
        r"$(1 - \lambda) A + \lambda B$ = {}, where $z$ = {}",
        tagged("blended", vector(between, scene.points.inputs)),
        number(np.where(np.abs(z[2]) < 1e-12 * np.max(np.abs(z)), 0, z[2])),
    )
    status = either(
        sides[0] == sides[1],
        "These weights part A from B, so they get one of the two wrong.",
        "A and B get one class, and so does all between them: each decision region is convex.",
    )
    caption = "The score is linear in λ, so it cannot change sign between two ends that agree."
    return View(
        controls=_controls(scene),
        panels=[picture, _scores(scene, line, reach, "z", caption)],
        footer=[row(_share(scene), text(mix, "mix")), typed_weights(fit)],
        status=status,
        hint="Drag A or B to another example, or slide the handle between them.",
        probes=fit.probes | {"rows": rows, "between": between, "scores": z},
    )
