"""Convex functions, and what descent needs besides."""

import numpy as np

from core.convexity import concave_stretches, section
from core.losses import LOGISTIC_SQUARED
from pages import home, numerics
from pages.lessons.readings import weights
from pages.numerics.chords import Chord
from pages.numerics.convex_losses import CHORD, GRAPH, TRUTH
from playground.experiments.experiment import experiment_of
from playground.experiments.geometry import facts
from playground.formulas.formula import Live, lift
from playground.scene import Scene
from playground.scene.settings import RATE
from playground.sequences.goals import LessonCheck
from playground.sequences.sequence import Lesson
from playground.sequences.step import ANYTHING, Step, Task
from playground.stage.controls import live
from playground.stage.text import number
from playground.tabs.fits import SceneFit

CHORDS = numerics.PAGE.scene(tab="chords")
SQUASHED = CHORDS.but(graph="logistic_squared", chord=(0.5, 4))
BOWL = numerics.PAGE.scene(tab="rate", data="line", loss="squared", start=(2, -1.5))
SEPARABLE = home.PAGE.scene(data="blobs", penalty="none", rate=1, steps=5000)


def _chord_dips(scene: Scene) -> Live:
    graph = section(LOGISTIC_SQUARED, int(scene[TRUTH]))[0]
    is_asked_for = scene[GRAPH] == LOGISTIC_SQUARED.name
    return is_asked_for and Chord("graph", graph, live(scene, CHORD)).depth > 0


def _rate_and_limit(scene: Scene) -> list[float]:
    return [scene[RATE], experiment_of(scene).run.rate_limit or np.nan]


def _weights_so_far(scene: Scene) -> list[object]:
    fit = SceneFit(scene)
    return [number(lift(fit.experiment.run.steps)[fit.frame], style="whole"), weights(fit)[1:]]


STEPS = [
    Step(
        "Can we trust descent?",
        BOWL.but(rate=0.3),
        "weights data",
        "Gradient descent sees only the slope where it stands. Will it find the best weights? Here it "
        "does. The cost of least squares is a bowl with one bottom, and at the learning rate {} the "
        "path goes down to it. Drag the start, and the path ends at the same place.",
        lambda scene: [scene[RATE]],
        follows="points start",
        holds=lambda scene: scene[RATE] < _rate_and_limit(scene)[1],
    ),
    Step(
        "Convex functions",
        CHORDS.but(graph="cross_entropy", chord=(-4, 3)),
        "graph",
        "A **chord** joins two points of a graph. A function is **convex** if no chord goes under its "
        "graph, so the set above the graph is convex. Such a graph also stays above each **tangent**, "
        "a line that just touches it. So where the tangent is flat, nothing is lower: that point is a "
        "**global minimum**.",
        follows=ANYTHING,
    ),
    Step(
        "The squared error is convex",
        CHORDS.but(graph="squared", chord=(-4, 3)),
        "graph",
        r"Drag A and B: no chord goes under $\tfrac{1}{2}(z - t)^2$. The score $z$ is linear in the "
        "weights. So a loss that is convex in $z$ gives a cost that is convex in the weights. That is "
        "why least squares has a bowl.",
        follows=ANYTHING,
    ),
    Step(
        "Now add a sigmoid",
        SQUASHED,
        "graph",
        "This is the squared error of the sigmoid's output. One chord that goes under its graph would "
        "prove that it is not convex.",
        follows="chord",
        task=Task(
            LessonCheck(_chord_dips, SQUASHED),
            SQUASHED.but(chord=(-5, 0.5)),
            "chord",
            "Drag A or B until the chord goes under the graph.",
            "With a sigmoid inside it, the squared error is not convex.",
        ),
    ),
    Step(
        "Which losses are convex?",
        SQUASHED.but(chord=(-5, 0.5)),
        "graph slope",
        r"For the target 1, this loss bends downwards wherever $z$ is below $-\ln\,2$ = {}. The 0–1 "
        "loss is not convex either. The perceptron, squared, hinge and cross-entropy losses all are.",
        lambda scene: [concave_stretches(section(LOGISTIC_SQUARED, 1)[1], -12, 12)[0][1]],
        follows="chord",
        prompt="Does descent on a convex cost always reach the bottom?",
    ),
    Step(
        "Only if the steps are short",
        BOWL.but(rate=0.87),
        "weights costs rate",
        "No. If the learning rate is over a limit, each step jumps further past the bottom than the "
        "last. The rate is {}, and the limit here is {}. That is 2 divided by the bowl's sharpest "
        "curvature. Move the rate across it.",
        _rate_and_limit,
        follows="points rate start",
        digits=5,
    ),
    Step(
        "And only if there is a bottom",
        SEPARABLE,
        "weights data play",
        "Cross-entropy is convex, but on separable data it has **no minimum**. Once every point is "
        "right, doubling the weights always lowers the cost. Press Play, and they keep growing. At "
        "step {} they are {}. A penalty gives the cost a bottom again.",
        _weights_so_far,
        digits=4,
        follows="points step",
        holds=lambda scene: facts(scene.points).separable,
    ),
]

LESSON = Lesson(
    STEPS,
    name="descent",
    title="Convexity and descent",
    summary="When gradient descent finds the best weights.",
    picture="convex-costs",
)
