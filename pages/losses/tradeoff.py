"""The curves that have a point for every threshold: the ROC curve, and precision against recall."""

import numpy as np

from core.arrays import LiveArray
from core.evaluation.thresholds import average_precision, roc_area
from pages.losses.decision import Decision
from playground.formulas.formula import pairs
from playground.stage import marks
from playground.stage.layout import Axis, Block, Caption, Panel
from playground.stage.marks import Changes, Mark, Marks
from playground.stage.text import Words, number

_ROC_HELP = (
    "The ROC curve has a point for every threshold. Up is good: more ▲ points are found. Right is "
    "bad: more ● points are wrongly called ▲. Its area is 1 for a perfect model, and about 0.5 for "
    "guessing, which the dashed line shows. Drag in the plot to move the threshold."
)
_PRECISION_HELP = (
    "This curve has a point for every threshold. Recall is the share of the ▲ points that are found. "
    "Precision is the share of the ▲ answers that are right. Its area is called the average "
    "precision. The dashed line shows guessing. Drag in the plot to move the threshold."
)


def roc_panel(decision: Decision) -> Block:
    """Recall against the rate of false alarms."""
    curve, now = decision.curve, decision.now
    drag = decision.nearest(curve.false_alarm_rate, curve.recall)
    drawn = _curve(
        pairs(curve.false_alarm_rate, curve.recall), pairs(now.false_alarm_rate, now.recall), drag
    )
    return _unit_square(
        "roc",
        ["ROC curve, area ", number(roc_area(curve), 3, "fixed")],
        [marks.Path([(0, 0), (1, 1)], color="muted", width=1, dashed=True, legend="Guessing"), *drawn],
        ("false alarm rate", "recall"),
        drag,
        Caption("The dot is this threshold.", help=_ROC_HELP),
    )


def precision_panel(decision: Decision) -> Block:
    """Precision against recall."""
    curve, now = decision.curve, decision.now
    # Each precision holds from the recall before it, so the area under these steps is the one named.
    heights = curve.precision[1:]
    corners = np.stack([pairs(curve.recall[:-1], heights), pairs(curve.recall[1:], heights)], axis=1)
    drag = decision.nearest(curve.recall, curve.precision)
    guessing = now.positives / (now.positives + now.negatives)
    drawn = [
        marks.Path(
            [(0, guessing), (1, guessing)], color="muted", width=1, dashed=True, legend="Guessing"
        ),
        *_curve(corners.reshape(-1, 2), pairs(now.recall, now.precision), drag),
    ]
    return _unit_square(
        "precision",
        ["Precision and recall, area ", number(average_precision(curve), 3, "fixed")],
        drawn,
        ("recall", "precision"),
        drag,
        Caption("Finding more costs precision.", help=_PRECISION_HELP),
    )


def _curve(line: LiveArray, here: LiveArray, drag: Changes) -> list[Mark]:
    """A curve with its area shaded, and a dot for the threshold in use."""
    feet = line[[-1, 0]] * np.array([1, 0])
    return [
        marks.Area(np.concatenate([line, feet]), color="ink", opacity=0.07),
        marks.Path(line, color="ink", width=2, legend="Every threshold"),
        marks.Dots(here, 6, color="accent", drag=drag, legend="This threshold"),
    ]


def _unit_square(
    name: str, title: Words, drawn: Marks, axes: tuple[str, str], drag: Changes, caption: Caption
) -> Panel:
    x, y = (Axis(label, ticks=[(0, "0"), (0.5, "0.5"), (1, "1")]) for label in axes)
    return Panel(
        name, title, drawn, (0, 1, 0, 1), x, y, pad=0.06, follow="fixed", drag=drag, caption=caption
    )
