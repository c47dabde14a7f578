"""Every loss's best boundary on one dataset, with their errors and margins."""

from dataclasses import replace

import numpy as np

from core import Dataset
from core.arrays import Array
from core.losses import HINGE, SQUARED, ZERO_ONE
from playground import controls as c
from playground.fields.data import DATA
from playground.fields.kinds import FIELDS
from playground.fields.losses import INSPECT
from playground.fields.model import ALPHA, STANDARDIZE
from playground.points import Points
from playground.scene import Scene
from playground.stage import marks
from playground.stage.formula import lift, pairs, window
from playground.stage.layout import Block, View, card, row, table, text
from playground.stage.marks import Mark
from playground.stage.text import Words, number, say, tagged, toned
from playground.views.data_space import class_key, data_box, data_panel, examples, level_line
from playground.views.live import LiveFit, LivePoints
from playground.views.loss_curve import LOSS_COLORS
from playground.views.losses.contest import Entry, contest
from playground.views.losses.shared import data_row, named

ROOM = 10
"""The least height on show for generated data, so that a point can be dragged far away."""
OUTLIERS = {"Among its class": (1.5, 1.0), "Far on its side": (7.0, 4.5), "Wrong side": (-4.0, -4.0)}
"""Where the buttons put the last point of the page's own data."""
ON_A_LINE = {
    "Hinge is not an error count": ([-2, -1, 1, 2, 20], [0, 0, 1, 1, 0]),
    "Too right for least squares": ([-2, -1, 1, 2, 3, 4, 100], [0, 0, 1, 1, 1, 1, 1]),
}


def view(scene: Scene) -> View:
    """The boundaries, beside their table."""
    entries = contest(scene)
    penalty = [
        c.slider(scene, ALPHA, (1e-5, 10), log=True, label="L2 strength α"),
        c.toggle(scene, STANDARDIZE),
    ]
    return View(
        controls=[data_row(scene, *penalty)],
        panels=[_picture(scene, entries), _record(scene, entries)],
        status=_verdict(scene, entries),
        hint="Drag a point far away, or click to add one.",
        probes={name: lift(entry.theta) for name, entry in entries.items()}
        | {"x": LivePoints(scene).x},
    )


def _picture(scene: Scene, entries: dict[str, Entry]) -> Block:
    shown, chosen = LivePoints(scene), entries.get(scene[INSPECT])
    drawn: list[Mark] = []
    names: list[Mark] = []
    for rank, (name, entry) in enumerate(entries.items()):
        plane, color = np.r_[entry.line[1:], 0][:2], LOSS_COLORS[name]
        faded = chosen and entry is not chosen
        width = 4.5 if entry is chosen or entry.loss is ZERO_ONE else 2.5
        drawn.append(
            marks.lines([*plane, entry.line[0]], color=color, width=width, opacity=0.3 if faded else 1)
        )
        at = _on_screen(entry.line[0], plane, (0.03 + 0.06 * (rank // 2)) * (-1) ** rank % 1)
        names.append(
            marks.label(at, entry.loss.title, (7, 8 * np.sign(plane.prod())), "left", 14, color=color)
        )
    legend: Words = (
        " Drag one point far out on its own side, then onto the wrong side. Which lines follow it?"
    )
    wrong = None
    if chosen:
        fit = LiveFit(scene, chosen.theta, loss=chosen.loss.name)
        wrong, level = fit.wrong, chosen.loss.threshold
        ramp = [(-1, "class0", 0.1), (0, "class0", 0.1), (0, "class1", 0.1), (1, "class1", 0.1)]
        drawn.insert(0, marks.shading(lambda at: fit.scores_at(at)[:, 0] - level, ramp, 8))
        legend = say(" {}: misclassified by {}.", toned("bad", "Ringed"), named(chosen.loss))
        if chosen.loss is HINGE:
            drawn += [level_line(fit, z, color=LOSS_COLORS["hinge"], dashed=True) for z in (-1, 1)]
            legend = [
                legend,
                " Dashed: z = ±1. Only the points on or past their dashed line hold the SVM.",
            ]
    if scene.drawn is None and not scene.points.own:
        outermost = np.argmax(shown.at[:, 0])
        names.append(marks.label(shown.at[outermost], "drag me", (12, 0), "left", color="accent"))
    _, _, bottom, top = data_box(scene)
    return data_panel(
        scene,
        [*drawn, *examples(shown, wrong=wrong), *names],
        title="Each loss's best line",
        subject=(scene[DATA], scene.points.axes, scene.points.own, "roomy"),
        pad=0.06
        if scene.points.own or scene.points.inputs == 1
        else max(0.06, (ROOM / (top - bottom) - 1) / 2),
        caption=[class_key(shown), legend],
        grow=2.1,
    )


def _on_screen(b: float, w: Array, share: float) -> Array:
    """The position that is `share` of the way along the visible part of the line w·x + b = 0."""
    low, high = window("data")[::2], window("data")[1::2]
    foot = (low + high) / 2 - (b + (low + high) / 2 @ w) * w / (w @ w)
    along = pairs(w[1], -w[0]) * (1 if w[0] > 0 else -1)
    enters, leaves = (low - foot) / along, (high - foot) / along
    first, last = np.max(np.minimum(enters, leaves)), np.min(np.maximum(enters, leaves))
    at: Array = foot + (first + share * (last - first)) * along
    return at


def _record(scene: Scene, entries: dict[str, Entry]) -> Block:
    rows = [
        [
            named(entry.loss),
            tagged(f"errors-{name}", number(entry.errors, style="whole")),
            tagged(f"margin-{name}", number(entry.margin) if entry.line[1:].any() else "no line"),
            tagged(f"standing-{name}", entry.standing),
        ]
        for name, entry in entries.items()
    ]
    lit = list(entries).index(scene[INSPECT]) if scene[INSPECT] in entries else -1
    notes = (
        "Margin: the least distance from the line to a training point, negative on the wrong side. "
        "“Best found” is a search with no proof. Many lines tie for 0–1: a central one is drawn. "
        "The perceptron shows where its rule ends. Those two take no penalty."
    )
    data = [name for name, field in FIELDS.items() if field.role == "data"]
    home = scene.but(**dict.fromkeys([*data, ALPHA.name, STANDARDIZE.name])).with_points(None)
    moves = [c.button(label, scene=_with_outlier(home, at)) for label, at in OUTLIERS.items()]
    cases = [
        c.button(label, scene=home.with_points(Points.of(Dataset.of_classes(x, t), own=True)))
        for label, (x, t) in ON_A_LINE.items()
    ]
    children = [
        table("record", ["", "errors", "margin", "line"], rows, lit),
        text(toned("muted", notes), "notes"),
        row(c.select(scene, INSPECT)),
        text(say("**Put the outlier**"), "outlier"),
        row(*moves),
        text(say("**With one feature**"), "cases"),
        row(*cases),
    ]
    return card("record", "", children)


def _with_outlier(scene: Scene, at: tuple[float, float]) -> Scene:
    points = scene.points
    return scene.with_points(replace(points, x=np.vstack([points.x[:-1], at])))


def _verdict(scene: Scene, entries: dict[str, Entry]) -> Words:
    """The most telling gap between a loss and the count that it stands in for."""
    fewest, squared, hinge = (entries[loss.name] for loss in (ZERO_ONE, SQUARED, HINGE))
    if squared.errors and not fewest.errors:
        return f"A line parts these classes, yet least squares gets {squared.errors:,} wrong."
    if hinge.errors > fewest.errors:
        fit = LiveFit(scene, hinge.theta, loss=HINGE.name)
        return say(
            "Hinge minimises a bound, not the errors: its losses sum to {}, "
            "and it gets {} wrong where {} is possible.{}",
            number(np.sum(fit.losses[:, 0] * fit.is_training)),
            f"{hinge.errors:,}",
            f"{fewest.errors:,}",
            "" if hinge.line[1:].any() else " It gives every point one class.",
        )
    if not fewest.errors:
        return "The 0–1 line here has the widest margin of any. Which loss matches it, and at what α?"
    if fewest.standing == "exact":
        return f"No line gets fewer than {fewest.errors:,} wrong."
    return f"The best line found gets {fewest.errors:,} wrong."
