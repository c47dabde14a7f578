"""The pieces that several tabs of /geometry are built from."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import Array
from core.geometry import has_corner
from core.scaling import Scaling
from playground.fields.data import DATA
from playground.fields.geometry import TOPIC
from playground.fields.model import START
from playground.scene import Scene
from playground.stage import marks
from playground.stage.formula import count, setting
from playground.stage.layout import Block, Box, View, bounds, card, row, text
from playground.stage.marks import Mark
from playground.stage.text import Words, either, number, say, toned
from playground.views import guards
from playground.views.data_space import boundary, class_key, data_panel, examples, regions
from playground.views.geometry.facts import chosen, facts
from playground.views.live import LiveFit, LivePoints
from playground.views.training import score_formula
from playground.views.weight_space import MOST_LINES, Slice

NAMES = ("b", "w₁", "w₂")


def fit_at(scene: Scene, theta: Array, bias: bool = True) -> LiveFit:
    """A threshold unit with these weights. Nothing is trained."""
    return LiveFit(scene, theta, start=None, bias=bias, penalty="none")


def held_weights(scene: Scene) -> Array:
    """The weights in someone's hand, as Python last saw them."""
    return chosen(scene[START], facts(scene.points).opening)


def held_fit(scene: Scene) -> LiveFit:
    """The weights in someone's hand."""
    return fit_at(scene, setting(START, held_weights(scene)))


class Cut(Slice):
    """A slice of weight space whose view holds the origin and the weights `around` (k, size)."""

    def __init__(self, fit: LiveFit, around: Array) -> None:
        super().__init__(fit)
        self.around = np.vstack([around, np.zeros(fit.model.size)])

    def box(self) -> Box:
        at = self.around[:, self.pair]
        reach = np.abs(at).max(axis=0)
        reach = np.full(2, reach.max()) if self.equal else reach
        usual = 3 / np.r_[1, Scaling.standard(self.fit.points.x).spread][self.pair]
        room = 0.2 * np.where(reach > 0, reach, usual)
        return bounds(at + room, at - room)

    def panel(self, drawn: Sequence[Mark | None], **options: Any) -> Block:
        """The panel, whose title says where the slice is taken. Each tab frames it afresh."""
        scene, theta = self.fit.scene, self.fit.theta
        title: list[Words] = ["Weight space"]
        for j in set(range(self.fit.model.size)) - set(self.pair):
            title += [f", at {NAMES[j]} = ", number(theta[j])]
        subject = (scene[TOPIC], scene[DATA], scene.points.axes, self.pair)
        return super().panel(drawn, title=title, subject=subject, **options)

    def verdict(self, polygon: Array, possible: Array | bool, note: str = "") -> Words:
        """What the green means, or why there is none. Only `possible` may rule out all weights."""
        edges = ", with its solid edges but not its dashed."
        some = f". About {MOST_LINES} of the lines are drawn."
        many = len(self.fit.points) > MOST_LINES
        found: Words = [toned("good", "Green"), ": feasible", some if many else edges]
        where = " in this slice" * (self.fit.model.size > 2)
        missed = f"Nothing feasible is in view{where}, but feasible weights exist."
        none = say("**Infeasible**: no weights at all satisfy these examples.")
        return [either(count(polygon) > 0, either(possible, none, missed), found), " ", note]


def green(polygon: Array) -> Mark:
    """The feasible part of a slice."""
    return marks.area(polygon, color="good", opacity=0.26)


def classified(
    fit: LiveFit, drawn: Sequence[Mark | None], note: Words, above: Sequence[Mark] = (), **options: Any
) -> Block:
    """Data space with the fit's regions and boundary; `drawn` goes under the examples."""
    layers = [regions(fit), *drawn, *boundary(fit), *examples(fit, wrong=fit.wrong), *above]
    return data_panel(fit.scene, layers, caption=[class_key(fit), " ", note], **options)


def vector(values: Array, size: int, digits: int = 3) -> Words:
    """Numbers in brackets, live or not; one number stands bare."""
    parts: list[Words] = [[", " * (j > 0), number(values[j], digits)] for j in range(size)]
    return ["(", parts, ")"] if size > 1 else parts


def typed_weights(fit: LiveFit, *more: Block | None) -> Block:
    """The score's formula, whose weights can be typed, and what stands beside it."""
    rule = text(say(r"$y = 1$ if $z \geq 0$"), "formula")
    return row(score_formula(fit), rule, *more)


def tip_words(scene: Scene) -> str:
    """What is true of the place where the cone's walls meet."""
    data = scene.points.data
    if not has_corner(data):
        lie = "lie on one line" if scene.points.inputs == 2 else "are all equal"
        return f"It has no corner: the inputs {lie}, so one direction changes no score."
    if data.t.all():
        return "With no negative example, its tip θ = 0 belongs to it."
    return "Its tip is left out: at θ = 0, z = 0, which is wrong for ●."


def no_points(scene: Scene) -> View:
    """An empty canvas to draw on."""
    sentence = "There are no points yet. Click in data space to add a few of each class."
    return View(
        [],
        [
            data_panel(scene, examples(LivePoints(scene))),
            card("refusal", "", [text(sentence, testid="refusal"), row(guards.own_data())], grow=2),
        ],
    )
