"""Every loss's best boundary on one dataset, with their errors and margins."""

import numpy as np

from core import Dataset
from core.arrays import Array
from core.losses import HINGE, SQUARED, ZERO_ONE
from pages.losses.datasets import both_classes, data_row
from pages.losses.one_feature import curves, strips
from pages.losses.overlay import overlay
from playground.charts.loss_curve import loss_name
from playground.experiments.contest import COMPARED, BestLine, contest, contestants
from playground.formulas.formula import lift
from playground.parts import toolbars
from playground.scene import Scene
from playground.scene.kinds import Choice, Choices
from playground.scene.points import Points
from playground.scene.settings import ALPHA, DATA, STANDARDIZE, TEST
from playground.scene.units import needs_standardising
from playground.stage import controls as c
from playground.stage.layout import Block, RowLabel, Table, View, card, column, row, text
from playground.stage.text import CLICK, Tagged, Words, number, say
from playground.tabs.fits import SceneFit, live_points
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

LINES = Choices(
    "loss_lines",
    "Losses",
    ("squared", "cross_entropy", "hinge"),
    {n: loss.title for n, loss in COMPARED.items()},
    role="look",
    help="The losses whose best lines are drawn. Choose one to add it, or to take it away.",
)
INSPECT = Choice(
    "inspect_loss",
    "Look closer at",
    "none",
    {"none": "None"} | {n: loss.title for n, loss in COMPARED.items()},
    role="look",
    help="Show one loss's two regions, and ring the points that its line gets wrong.",
)
OUTLIERS = {
    "Among its class": (1.1, 0.0, "inside its own class"),
    "Far on its side": (1.0, 1.0, "far away, on the correct side"),
    "Wrong side": (0.0, -0.75, "far away, behind the other class"),
}
"""Where the buttons put a point of class 1, on the line from class 0's mean (0) to class 1's (1).

The place is the first number plus √n times the second: to sway more points, it must be further out.
"""
MOST_SWAYED = 100
"""The n beyond which an outlier goes no further, so that the other points can still be seen."""
ON_A_LINE = {
    "Hinge is not an error count": ([-2, -1, 1, 2, 20], [0, 0, 1, 1, 0]),
    "Too right for least squares": ([-2, -1, 1, 2, 3, 4, 100], [0, 0, 1, 1, 1, 1, 1]),
}
_MARGIN = (
    "The **margin** is the distance from the line to the nearest training point. With errors, it is "
    "negative: it measures the worst one."
)
_STANDINGS = {
    "exact": "An **exact** line has the lowest cost.",
    "best found": "**Best found** comes from a search, so a better line may exist.",
    "no optimum": "With **no optimum**, the cost falls for ever. The line is where a search stopped.",
    "rule stopped": "The perceptron's line is where its **rule stopped**.",
    "rule cut off": "The perceptron's line is where its **rule** was **cut off**.",
}


def view(scene: Scene) -> View:
    """The boundaries, beside their table."""
    entries = contest(scene)
    chosen = entries.get(scene[INSPECT])
    shown = {name: each for name, each in entries.items() if name in scene[LINES] or each is chosen}
    svm = SceneFit(scene, entries[HINGE.name].theta, loss=HINGE.name)
    penalty = [toolbars.strength(svm, toolbars.USUAL_STRENGTHS), c.toggle(scene, STANDARDIZE)]
    about = "An L2 penalty keeps the weights small. It applies to all but 0–1 and the perceptron."
    fold = c.fold(scene, "penalising", "Penalty", penalty, about)
    lines = [c.chips(scene, LINES), c.select(scene, INSPECT)]
    choice = c.fold(scene, "lines", "Lines", lines, "Draw the lines of other losses, or look at one.")
    if scene.points.inputs == 1:
        pictures = [curves(scene, shown, chosen), strips(scene, shown)]
    else:
        pictures = [overlay(scene, shown, chosen)]
    return View(
        controls=[data_row(scene, choice, fold, _cases(scene))],
        panels=[
            *pictures,
            column(_record(scene, shown), _notes(shown), whole=True),
        ],
        footer=[row(RowLabel("outlier", "Add a ▲ point:"), *_outlier_buttons(scene.points))],
        status=_verdict(scene, entries),
        hint=say("Drag a point far away. {} to add one.", CLICK),
        fits=sorted(contestants(scene), key=lambda fit: fit.experiment.loss.name != scene[INSPECT]),
        probes={name: lift(entry.theta) for name, entry in entries.items()}
        | {"x": live_points(scene).x},
    )


def _record(scene: Scene, entries: dict[str, BestLine]) -> Block:
    rows = [
        [
            loss_name(entry.loss),
            Tagged(f"errors-{name}", number(entry.errors, style="whole")),
            Tagged(f"margin-{name}", number(entry.margin) if entry.line[1:].any() else "no line"),
            Tagged(f"standing-{name}", entry.standing),
        ]
        for name, entry in entries.items()
    ]
    lit = list(entries).index(scene[INSPECT]) if scene[INSPECT] in entries else -1
    return card(
        "record",
        "How each line does",
        [Table("record", ["loss", "errors", "margin", "line"], rows, lit)],
        grow=0,
        help="For each loss: how many training points its line gets wrong, how far the nearest point "
        "is from it, and whether the line is known to be the best for that loss.",
        width=24,
    )


def _notes(entries: dict[str, BestLine]) -> Block:
    """What the words in the table mean."""
    standings = {entry.standing for entry in entries.values()}
    notes = [_MARGIN, *(note for standing, note in _STANDINGS.items() if standing in standings)]
    about = "Many lines have the fewest errors, so for 0–1 a central one is drawn."
    return card("notes", "How to read the table", [text(say(note)) for note in notes], help=about)


def _cases(scene: Scene) -> Block:
    """A menu of small datasets that each correct a common belief."""
    fresh = scene.but(alpha=None, standardize=False, test=None, pick=None, loss_lines=list(COMPARED))
    buttons = [
        c.Button(
            label,
            scene=fresh.with_points(Points.of(Dataset.of_classes(x, t), own=True)),
            help=f"Replace the points by {len(x)} that have one feature. Undo brings yours back.",
        )
        for label, (x, t) in ON_A_LINE.items()
    ]
    return c.menu("cases", "Special cases", buttons, "Tiny datasets on which a loss picks a poor line.")


def _outlier_buttons(points: Points) -> list[Block]:
    """Buttons that add an outlier, or move the last point if it is one already."""

    def places(rows: slice) -> Array:
        at, t = points.positions[rows], points.t[rows]
        first, second = (at[t == k].mean(axis=0) for k in (0, 1))
        along = second - first if (second != first).any() else at.std(axis=0)
        reach = np.sqrt(min(len(t), MOST_SWAYED))
        spots: Array = first + np.outer(
            [near + far * reach for near, far, _ in OUTLIERS.values()], along
        )
        return spots

    before = places(slice(-1)) if points.t[-1] == 1 and points.t[:-1].any() else np.empty((0, 2))
    again = (before == points.positions[-1]).all(axis=1).any()
    return [
        c.Button(
            label,
            put=c.PutPoint(at.tolist(), 1, len(points) - 1 if again else None),
            help=f"Put one extra ▲ point {where}. Your other points stay.",
        )
        for (label, (_, _, where)), at in zip(
            OUTLIERS.items(), before if again else places(slice(None)), strict=True
        )
    ]


def _verdict(scene: Scene, entries: dict[str, BestLine]) -> Words:
    """The most telling gap between a loss and the count that it stands in for."""
    fewest, squared, hinge = (entries[loss.name] for loss in (ZERO_ONE, SQUARED, HINGE))
    of_which = " of the training points" if scene.points.is_test(scene[TEST]).any() else ""
    if squared.errors and not fewest.errors:
        wrong = f"{squared.errors:,}{of_which}"
        return f"A line can separate these classes, but least squares gets {wrong} wrong."
    if hinge.errors > fewest.errors:
        fit = SceneFit(scene, hinge.theta, loss=HINGE.name)
        return say(
            "Hinge gets {} wrong, but another line gets only {} wrong. Hinge minimises a bound on the "
            "errors: the sum of its losses, here {}.{}",
            f"{hinge.errors:,}{of_which}",
            f"{fewest.errors:,}",
            number(np.sum(fit.losses[:, 0] * fit.is_training)),
            "" if hinge.line[1:].any() else " It puts all points in the same class.",
        )
    if not fewest.errors:
        return "Many lines separate these classes, and each loss picks its own."
    if fewest.standing == "exact":
        return f"No line gets fewer than {fewest.errors:,}{of_which} wrong."
    return f"The best line found gets {fewest.errors:,}{of_which} wrong."


TAB = Tab(
    "boundaries",
    "Outliers",
    view,
    help="The line that each loss likes best, and what one far point does to it.",
    accepts=both_classes,
    uses=(TEST, ALPHA, STANDARDIZE, LINES, INSPECT),
    defaults={DATA: "outlier", STANDARDIZE: needs_standardising},
    topics=[
        Topic(
            "least-squares-classes",
            "Least squares for classes",
            "One far point on its own side pulls the line into making mistakes.",
            group="losses",
            place=20,
            lesson="counting",
            words="outlier, robustness, linear regression for classification, too right",
        ),
        Topic(
            "s-curve",
            "Logistic regression's S-curve",
            "With one input, it runs through the labels and levels off at both ends.",
            group="losses",
            place=35,
            lesson="entropy",
            words="one input, one feature, linear against logistic regression",
            settings={"data": "one_input", "noise": 1},
        ),
    ],
)
