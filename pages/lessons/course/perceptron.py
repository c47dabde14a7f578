"""The perceptron rule, and what its behaviour does not prove."""

import numpy as np

from core import separability
from core.arrays import Array, with_ones
from pages import geometry
from pages.geometry.threshold_unit import held_fit
from pages.lessons.readings import drawn, is_hand_set, scores
from playground.experiments.geometry import facts, trace_of
from playground.formulas.formula import Live
from playground.scene import Scene
from playground.sequences.goals import LessonCheck
from playground.sequences.sequence import Lesson
from playground.sequences.step import Numeric, Question, Step, Task
from playground.stage.text import number

AND = geometry.PAGE.scene(tab="perceptron", data="and")
FOUR = drawn([(1, -1), (2, 0), (-1, -1), (-2, 0)], [1, 1, 0, 0])
NEAR_MISS = AND.but(start=(0, 1, 2), step=0).with_points(FOUR)
FAR_OFF = NEAR_MISS.but(start=(-3, 1, 2))
NARROW = AND.with_points(drawn([(0, 0), (0, 1), (1, 0), (0.502, 0.502)], [0, 0, 0, 1]))


def _one_update(scene: Scene) -> list[float]:
    before, after = trace_of(scene).thetas[:2] @ with_ones(scene.points.x)[0]
    return [after - before, before, after]


def _first_score(scene: Scene) -> Array:
    return scores(held_fit(scene))[0]


def _first_is_updated(scene: Scene) -> bool:
    """Whether the first step is an update on a positive example."""
    return bool(scene.points.t[0] == 1) and trace_of(scene).updates[1:2].tolist() == [1]


def _gain(scene: Scene) -> Array:
    """What an update on the first point adds to its score."""
    squared_length: Array = np.sum(np.square(held_fit(scene).design[0]))
    return squared_length


def _too_far_off(scene: Scene) -> Live:
    # To the digits that the text shows.
    return is_hand_set(scene) and _first_score(scene) + _gain(scene) <= -0.005


def _has_thin_margin(scene: Scene) -> bool:
    return facts(scene.points).separable and separability(scene.points.data).margin < 0.05


STEPS = [
    Step(
        "Learn from a mistake",
        NEAR_MISS,
        "data",
        "So far you have moved the line by hand. The **perceptron** moves it by itself, each time it "
        "meets a mistake. The marked point is a ▲, so it needs a positive score. But its score is "
        "$z$ = {}.",
        lambda scene: [_first_score(scene)],
        follows="start",
        holds=lambda scene: _first_score(scene) < 0,
        prompt="How could we change the weights to raise this score?",
    ),
    Step(
        "Add the point to the weights",
        NEAR_MISS.but(step=1),
        "data arithmetic",
        "We add 1 to the bias, and the point's two inputs to the two weights. This is an **update**. "
        "It takes $(b, w_1, w_2)$ from {} to {}. The score rises from {} to {}, so the point is now "
        "on its own side.",
        lambda scene: [*trace_of(scene).thetas[:2], *_one_update(scene)[1:]],
        follows="points",
        holds=lambda scene: _first_is_updated(scene) and _one_update(scene)[2] > 0,
    ),
    Step(
        "The whole rule",
        AND.but(step=0),
        "data weights play",
        "Visit the points in turn, again and again. If a point is wrong or on the line, add $(1, x)$ "
        "to the weights if it is ▲, and subtract it if it is ●. Press Play. On the gate AND, starting "
        "from zero, the rule makes {} updates and ends at {}.",
        lambda scene: [trace_of(scene).mistakes, trace_of(scene).thetas[-1]],
        follows="step",
    ),
    Step(
        "Is one update always enough?",
        NEAR_MISS,
        "data",
        "The marked ▲ has the score {}. An update on it adds {} to that score, wherever the line is.",
        lambda scene: [_first_score(scene), _gain(scene)],
        follows="start",
        task=Task(
            LessonCheck(_too_far_off, NEAR_MISS),
            FAR_OFF,
            "nudge",
            "Drag the line so that this point would still be wrong after one update.",
            "An update moves the score the right way, but not always far enough.",
        ),
    ),
    Step(
        "An update has a fixed size",
        FAR_OFF.but(step=1),
        "data arithmetic",
        r"An update moves the score by the squared length of $(1, x)$, written $\|(1, x)\|^2$. Here "
        "that is {}, which takes the score from {} only to {}. The point is still wrong, and must wait "
        "for its next turn.",
        _one_update,
        follows="points",
        holds=lambda scene: _first_is_updated(scene) and _one_update(scene)[2] < 0,
    ),
    Step(
        "A very long run",
        NARROW,
        "data mistakes",
        "Data is **separable** if some line gets every point right. On such data the perceptron "
        "always stops in the end. On these four points it has made {} updates, and it has not stopped.",
        lambda scene: [number(trace_of(scene).mistakes, style="whole")],
        follows="points",
        holds=lambda scene: len(scene.points) == 4 and trace_of(scene).stop != "converged",
        prompt="Does that prove that no line separates them?",
    ),
    Step(
        "Slow does not mean impossible",
        NARROW.but(tab="proof"),
        "data proof",
        "No, here is such a line. Its **margin**, the room between it and the nearest point, is only "
        "{}. A thin margin can take very many updates. Only a **certificate** is a proof: either a "
        "separating line, or a spot that both classes surround.",
        lambda scene: [separability(scene.points.data).margin],
        follows="points",
        holds=_has_thin_margin,
    ),
    Step(
        "An empty slice is no proof",
        AND.but(tab="cone", start=(-1, 1, -1), step=0),
        "cone weights",
        "This slice of weight space has no green: with $w_2$ = {}, no choice of $b$ and $w_1$ "
        "computes AND. But AND is separable, and the slice has only missed the cone. Drag the knob "
        "until the slice meets it.",
        lambda scene: [held_fit(scene).theta[2]],
        follows="start",
        holds=lambda scene: held_fit(scene).theta[2] <= 0,
    ),
    Step(
        "One pass by hand",
        AND.but(step=0),
        "data",
        "A **pass** visits every point once. Take a pencil, and do the first pass on AND yourself. "
        "The sign $s$ is +1 for ▲ and −1 for ●.",
        question=Question(
            "",
            reveal="A score of 0 counts as a mistake, so the very first point moves the bias.",
            numeric=Numeric("pass", 0.1),
        ),
    ),
]

LESSON = Lesson(
    STEPS,
    name="perceptron",
    title="The perceptron",
    summary="A simple rule that learns from its own mistakes.",
    picture="perceptron",
)
