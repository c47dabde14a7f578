"""The hinge loss and the SVM."""

import numpy as np

from core.arrays import Array
from core.evaluation.surrogates import in_bits
from core.losses import CROSS_ENTROPY, HINGE, Loss
from pages import home, losses
from pages.lessons.readings import BY_HAND, drawn, errors, length, probe, ringed, weights
from playground.experiments.contest import COMPARED, contest
from playground.experiments.experiment import experiment_of
from playground.parts.pins import pinned
from playground.scene import Scene
from playground.scene.pins import PINS
from playground.scene.settings import ALPHA, START
from playground.sequences.goals import LessonCheck
from playground.sequences.sequence import Lesson
from playground.sequences.step import Step, Task
from playground.tabs.fits import SceneFit

CURVES = losses.PAGE.scene(probe_z=-0.25, z_range=2)
SVM = home.PAGE.scene(loss="hinge", n=20, noise=0.4, steps=3000)
FIVE = drawn([-2, -1, 1, 2, 20], [f"Class {t}" for t in (0, 0, 1, 1, 0)], own=True)
CONTEST = losses.PAGE.scene(tab="boundaries", data="blobs", loss_lines=list(COMPARED)).with_points(FIVE)
WEAK = home.PAGE.scene(data="overlapping", penalty="l2", alpha=0.01)
FAR_POINT = home.PAGE.scene(data="outlier", loss="custom", expr="(1 - s*z)^2", standardize=True)


def _probed(scene: Scene, *losses: Loss, part: str = "value") -> list[Array]:
    return [getattr(loss, part)(probe(scene), np.array(1.0)) for loss in losses]


def _margin(scene: Scene) -> Array:
    return 1 / np.hypot(*weights(SceneFit(scene))[1:])


def _is_wide(scene: Scene) -> Array:
    # To the digits that the text shows.
    wide: Array = (np.rint(100 * _margin(scene)) >= 100) & (ringed(SceneFit(scene)) == 0)
    return wide


def _has_halved(scene: Scene) -> bool:
    has_pin = any(pin.on(scene.page).resolved[ALPHA] == WEAK[ALPHA] for pin in scene[PINS])
    return has_pin and length(scene) < length(WEAK) / 2


def _wrong(scene: Scene) -> int:
    return errors(experiment_of(scene))


STEPS = [
    Step(
        "Right, with room to spare",
        CURVES.but(loss_curves=("zero_one", "hinge")),
        "curves",
        r"A point that is only just right is a risk. The **hinge loss**, $\max(0, 1 - sz)$, asks for "
        "room to spare. The sign $s$ is +1 for ▲ and −1 for ●. The marked mistake counts 1 in the 0–1 "
        "loss, and under hinge it costs {}. Hinge is never below the count, so it is an **upper "
        "bound** on it.",
        lambda scene: _probed(scene, HINGE),
        follows="probe_z",
        holds=lambda scene: probe(scene) < 0,
    ),
    Step(
        "The support vector machine",
        SVM,
        "data",
        "A **support vector machine**, or SVM, trains on the hinge loss plus a **penalty** for large "
        "weights. The dashed lines are where the score is 1 or −1. Their distance from the boundary is "
        r"the **margin**, $1 / \|w\|$ = {}. Only the circled points hold the line. Drag one of them, "
        "and then another point.",
        lambda scene: [_margin(scene)],
        follows="points start step",
        digits=2,
    ),
    Step(
        "Widen the margin",
        SVM,
        "data alpha",
        r"The strength $\alpha$ says how much the penalty counts. The margin is now {}.",
        lambda scene: [_margin(scene)],
        follows="alpha start step",
        digits=2,
        task=Task(
            LessonCheck(_is_wide, SVM),
            SVM.but(alpha=0.1),
            "margin",
            r"Change $\alpha$ until the margin is at least 1, with no point wrong.",
            "Smaller weights give a wider margin, and more points fall inside it.",
        ),
    ),
    Step(
        "Hinge and cross-entropy",
        CURVES.but(loss_curves=("cross_entropy", "hinge"), probe_z=-7, z_range=8),
        "curves slopes",
        "The two losses treat a bad mistake alike. At $z$ = {}, hinge has the slope {} and "
        "cross-entropy has {}. They differ on right answers. Hinge stops pulling once $sz$ is over 1, "
        "but cross-entropy always pulls a little.",
        lambda scene: [probe(scene), *_probed(scene, HINGE, CROSS_ENTROPY, part="slope")],
        follows="probe_z",
        holds=lambda scene: probe(scene) <= -2,
        prompt="Is cross-entropy also an upper bound on the 0–1 loss?",
    ),
    Step(
        "Only if it counts in bits",
        CURVES.but(loss_curves=("zero_one", "cross_entropy", "hinge")),
        "curves bits",
        "Not as we wrote it, with the natural logarithm: this mistake costs only {}. Divide by "
        r"$\ln\,2$ to count in **bits**, and it costs {}. In bits, the curve is never below the 0–1 "
        "loss. Tick the box to see it.",
        lambda scene: _probed(scene, CROSS_ENTROPY, in_bits(CROSS_ENTROPY)),
        follows="probe_z bits",
        holds=lambda scene: (probe(scene) < 0) & (_probed(scene, CROSS_ENTROPY)[0] < 1),
    ),
    Step(
        "Five points on a line",
        BY_HAND.but(start=(0, 1)).with_points(FIVE),
        "data",
        "These five points have only one input. A boundary at 0 gets only the far point wrong, and no "
        "other boundary does better.",
        follows="start",
        prompt="Will the lowest hinge loss also make just one mistake?",
    ),
    Step(
        "A bound is not the count",
        CONTEST.but(inspect_loss="hinge"),
        "data record",
        "No. It makes {} mistakes, where {} is possible. Hinge grows with distance, so one far mistake "
        "costs more than two near ones. A lower hinge loss does not always mean fewer mistakes.",
        lambda scene: [contest(scene)[name].errors for name in ("hinge", "zero_one")],
        follows="points",
        holds=lambda scene: contest(scene)["hinge"].errors > contest(scene)["zero_one"].errors,
    ),
    Step(
        "The penalty on another loss",
        WEAK,
        "weights data alpha play pin",
        r"Logistic regression can have the same penalty. To see what $\alpha$ does there, **pin** the "
        "run: it stays as a dashed ghost. The length of the weights, their distance from zero, is now "
        "{}.",
        lambda scene: [length(scene)],
        follows="alpha pins step",
        holds=lambda scene: scene[ALPHA] > 0,
        task=Task(
            LessonCheck(_has_halved, WEAK),
            pinned(WEAK.but(alpha=0.3), WEAK),
            "pin",
            r"Press Pin. Then raise $\alpha$ until the weights are less than half as long.",
            "The weights shrank a lot, but the boundary hardly turned.",
        ),
    ),
    Step(
        "A loss of your own",
        FAR_POINT,
        "loss data expr",
        "A loss is only a formula, so you can type your own. The app works out its slope, and trains. "
        "The one in the box is least squares, with the sign $s$ as the target. With the loss that is "
        "typed now, the number of wrong points is {}.",
        lambda scene: [_wrong(scene)],
        follows="expr",
        task=Task(
            LessonCheck(lambda scene: not scene.has(START) and _wrong(scene) == 0, FAR_POINT),
            FAR_POINT.but(expr="max(0, 1 - s*z)^2"),
            "typed",
            "Change the loss so that very right answers cost nothing. Try max. Get every point right.",
            "The far points were right all along. Now they no longer pull on the line.",
        ),
    ),
]

LESSON = Lesson(
    STEPS,
    name="hinge",
    title="Hinge loss and the SVM",
    summary="A loss that asks for room between the classes.",
    picture="widest-margin",
)
