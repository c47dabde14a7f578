"""Each feature's weight, as a bar."""

from typing import Any

import numpy as np

from core.arrays import Array
from playground.fields.data import DATA
from playground.stage import marks
from playground.stage.formula import POINTER, pairs
from playground.stage.layout import Axis, Block, panel
from playground.stage.marks import Mark
from playground.stage.text import Words, number, toned
from playground.views.live import LiveFit

MOST_HANDLES = 15
"""With more bars than this, their handles would overlap."""

SIGNS: Words = [
    toned("class1", "Positive"),
    " weights raise z where their feature is positive, ",
    toned("class0", "negative"),
    " ones lower it.",
]


def bars(values: Array, names: list[str], reach: float, extra: list[Mark], **options: Any) -> Block:
    """A bar for each name, from the top down, on an axis that holds ±`reach`."""
    rows = -np.arange(len(names), dtype=float)
    thick = min(0.36, 0.05 * len(names))
    drawn = [
        marks.lines([1, 0, 0], color="muted", width=1),
        marks.boxes(pairs(0.0, rows - thick), pairs(values, rows + thick), color=values >= 0),
    ]
    for j, row in enumerate(rows):
        # On the side that the bar leaves free. Two marks, as alignment cannot be live.
        words, positive = number(values[j]), values[j] >= 0
        size = 14 if len(names) <= MOST_HANDLES else 11
        drawn.append(marks.label((0, row), words, (-15, 0), "right", size, show=positive))
        drawn.append(marks.label((0, row), words, (15, 0), "left", size, show=~positive))
    reach = reach or 1.0
    box = (-reach, reach, rows[-1] - 0.5, 0.5)
    side = Axis(ticks={row: f" {name} " for row, name in zip(rows, names, strict=True)})
    return panel("bars", "Weights", [*drawn, *extra], box, y=side, pad=0.02, **options)


def weight_bars(fit: LiveFit) -> Block:
    """The bias and the weights at the playhead, in the data's own units. They can be dragged."""
    run, size = fit.lab.run, fit.model.size
    names = ["bias", *(feature.title for feature in fit.lab.features)]
    movable = range(0 if fit.lab.recipe.bias else 1, size if size <= MOST_HANDLES else 0)
    handles = [
        marks.handle(
            pairs(fit.theta[j], -j),
            f"Weight of {names[j]}",
            f"bar-{j}",
            drag=fit.by_hand(np.where(np.arange(size) == j, POINTER[0], fit.theta)),
        )
        for j in movable
    ]
    thetas = run.thetas[:2] if run.stop == "diverged" else run.thetas
    return bars(
        fit.theta,
        names,
        1.15 * np.abs(thetas).max(),
        handles,
        x=Axis("weight"),
        subject=(fit.scene[DATA], names),
        caption=[SIGNS, " Which features does this data need?"],
        grow=0.85,
    )
