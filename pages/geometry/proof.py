"""A proof either way: the widest-margin line, or a point that lies in both hulls."""

import numpy as np

from core import Verdict
from core.arrays import Array, with_ones
from core.digits import digits_for_products
from core.rounding import dot, tidy
from core.solving.weight_errors import SOLVED
from pages.geometry.threshold_unit import SYMBOLS, counted_fit, data_row, hull_marks, some_points
from playground.charts.data_space import data_panel, examples, line_of
from playground.experiments.geometry import Facts, facts
from playground.formulas.formula import lift
from playground.scene import Scene
from playground.stage import marks
from playground.stage.layout import Block, Blocks, Caption, Panel, Table, View, card, text
from playground.stage.marks import Mark
from playground.stage.text import Tagged, Toned, Words, number, say, vector
from playground.tabs.fits import live_points
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

_HELP = (
    "Stretch a rubber band around the points of one class. The shape inside is called their convex "
    "hull. A line can separate two classes exactly when their hulls do not meet. The gap is then "
    "measured by the shortest link between the hulls, and dashed lines show its two sides."
)
_CARD_HELP = (
    "Data is separable if some line has all the ● on one side and all the ▲ on the other. You can "
    "check the proof here by hand."
)


def view(scene: Scene) -> View:
    """The certificate as a picture, and as arithmetic."""
    known, shown = facts(scene.points), live_points(scene)
    return View(
        controls=[data_row(scene)],
        panels=[picture(scene, grow=1.5).but(width=19), _argument(scene)],
        status=verdict_words(known),
        hint="Add or drag a point. What is the smallest move that changes the answer?",
        probes={"x": shown.x, "t": shown.t, "separable": lift(known.separable)},
    )


def verdict_words(known: Facts) -> str:
    """The verdict in a sentence."""
    if known.verdict is None:
        return "The data is separable, because all points are of one class. Add a point of the other."
    if known.separable:
        return "The data is separable: a line fits between the two classes."
    marked = len(known.verdict.support)
    return f"The data is not separable: no line gets all {marked} of the marked points right."


def picture(scene: Scene, grow: float) -> Panel:
    """Data space with both hulls and the certificate."""
    known, shown, inputs = facts(scene.points), live_points(scene), scene.points.inputs
    verdict = known.verdict
    drawn: list[Mark] = [mark for kind in (0, 1) for mark in hull_marks(known.hulls[kind], kind)]
    above: list[Mark] = []
    note = "The green line is one of many with all the points on one side."
    if verdict is None:
        drawn.append(
            line_of(known.opening, inputs, color="good", width=2.5, legend="A line that separates")
        )
    else:
        at, means = scene.points.positions[verdict.support], _averages(scene, verdict)
        kinds = scene.points.t[verdict.support]
        drawn.append(marks.Dots(at, 12, color="ink", opacity=0.16, legend="Deciding points"))
        if verdict.theta is not None:
            drawn += [
                line_of(
                    verdict.theta, inputs, side, color="good", dashed=True, legend="Edge of the gap"
                )
                for side in (-1, 1)
            ]
            drawn.append(
                line_of(verdict.theta, inputs, color="good", width=2.5, legend="Middle of the gap")
            )
            drawn += [
                marks.Path(means, color="ink", width=2, legend="Shortest way across"),
                marks.Dots(means, 3, color="ink"),
            ]
            note = "The solid green line runs through the middle of the gap."
        else:
            drawn.append(marks.Segments(means[0], at, color=lift(kinds), width=3.5))
            above = _witness(scene, verdict, means[0])
            note = "The star is in both. Each number is a point’s share in the star."
    caption = Caption(["Each class is wrapped in its convex hull. ", note], help=_HELP)
    return data_panel("data", shown, [*drawn, *examples(shown), *above], caption=caption, grow=grow)


def _witness(scene: Scene, verdict: Verdict, spot: Array) -> list[Mark]:
    """The star, and each deciding example's share. The star hides none of those examples.

    A point inside the other hull is the witness itself, and stands in a large hollow star.
    """
    shown, at = live_points(scene), scene.points.positions[verdict.support]
    alone = verdict.shares > 1 - 1e-6
    size = 22 if alone.any() else 11
    deciding = np.any(np.all(shown.at[:, None] == at, axis=2), axis=1)
    drawn: list[Mark] = [
        marks.Dots(spot, size, "star", color="ink", hollow=bool(alone.any()), legend="In both hulls"),
        marks.Dots(shown.at, color=shown.t, shape=shown.t, where=deciding),
        marks.Label(spot, _place(scene, spot), (size + 8, 0), "left", 15),
    ]
    for i, each, share, is_star in zip(verdict.support, at, verdict.shares, alone, strict=True):
        up = 34 if is_star else 22 if each[1] >= spot[1] else -22
        drawn.append(
            marks.Label(each, number(share, 2), (0, up), color=int(scene.points.t[i]), size=14)
        )
    return drawn


def _averages(scene: Scene, verdict: Verdict) -> Array:
    """(2, 2): each class's weighted average of the deciding examples, in data space."""
    at, kinds = scene.points.positions[verdict.support], scene.points.t[verdict.support]
    means = np.array([(verdict.shares * (kinds == kind)) @ at for kind in (0, 1)])
    return tidy(means, SOLVED * verdict.shares @ np.abs(at - means[0]))


def _place(scene: Scene, at: Array) -> Words:
    return vector(at, scene.points.inputs, facts(scene.points).digits)


def _argument(scene: Scene) -> Block:
    known, points = facts(scene.points), scene.points
    verdict = known.verdict
    if verdict is None or verdict.theta is not None:
        theta = known.opening if verdict is None or verdict.theta is None else verdict.theta
        return _card("This line separates the classes", _by_a_line(scene, theta, verdict))
    rows: list[list[Words]] = []
    means, deciding = _averages(scene, verdict), points.positions[verdict.support]
    shares = verdict.shares * (points.t[verdict.support] == np.array([[0], [1]]))
    digits = np.maximum(
        known.digits, digits_for_products(shares[:, None], deciding.T, means, known.digits)
    )
    for kind, mean in enumerate(means):
        for i, share in zip(verdict.support, verdict.shares, strict=True):
            if points.t[i] == kind:
                rows.append(
                    [
                        [SYMBOLS[kind], f" point {i + 1:,}"],
                        number(share, digits),
                        vector(points.x[i], points.inputs, digits),
                    ]
                )
        total = Tagged(f"average-{kind}", _place(scene, mean))
        rows.append([Toned("strong", "Their mix"), "", Toned("strong", total)])
    steps = [
        "**1.** The star is a mix of ● points. If they all have a score $z < 0$, so does the star.",
        r"**2.** It is also a mix of ▲ points. If they all have $z \geq 0$, so does the star.",
        "**3.** No score can be both. So every line gets at least one of these points wrong.",
    ]
    table = Table("proof", ["", "Share", say("Place $x$")], rows)
    return _card("Why no line can work", [table, *(text(say(step)) for step in steps)])


def _card(title: str, children: Blocks) -> Block:
    return card("proof", title, children, help=_CARD_HELP)


def _by_a_line(scene: Scene, theta: Array, verdict: Verdict | None) -> list[Block | None]:
    points = scene.points
    design = with_ones(points.x)
    scores = dot(design, theta)
    nearest = sorted(np.argsort(np.abs(scores), kind="stable")[:6], key=lambda i: points.t[i])
    needed = digits_for_products(design[nearest], theta, scores[nearest])
    digits = np.maximum(facts(points).digits, needed)
    terms: list[Words] = [
        [" ", number(w, digits, "signed"), f" x{'₁₂'[j]}"] for j, w in enumerate(theta[1:])
    ]
    rows: list[list[Words]] = [
        [
            [SYMBOLS[points.t[i]], f" point {i + 1:,}"],
            vector(points.x[i], points.inputs, digits),
            number(scores[i]),
        ]
        for i in nearest
    ]
    widest = (
        "The nearest point is {} away from this line. That is its margin, and no line has a wider one."
    )
    return [
        text(Toned("strong", Tagged("line", ["z = ", number(theta[0], digits), terms]))),
        text(say("Every ● has a score $z < 0$, and every ▲ has $z > 0$. These are nearest:")),
        Table("proof", ["", say("Place $x$"), say("Score $z$")], rows),
        text(say(widest, Tagged("margin", number(verdict.margin)))) if verdict else None,
    ]


TAB = Tab(
    "proof",
    "Separability and margin",
    view,
    help="Can a line separate the two classes? See such a line, or the reason why there is none.",
    accepts=some_points,
    fit=counted_fit,
    uses=(),
    topics=[
        Topic(
            "separability",
            "Linear separability",
            "No line works if the hulls of the two classes meet.",
            group="features",
            place=30,
            lesson="convex",
            words="linearly separable, convex hull, certificate, proof, XOR",
            settings={"data": "moons"},
        ),
        Topic(
            "widest-margin",
            "The widest margin",
            "One line leaves the most room between the classes.",
            group="margins",
            place=20,
            lesson="kernels",
            words="maximum margin, max margin, hard margin, geometric margin",
            settings={"data": "blobs", "n": 16, "noise": 0.4},
        ),
    ],
)
