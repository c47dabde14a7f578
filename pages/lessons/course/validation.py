"""Choosing α by cross-validation."""

import numpy as np

from core.evaluation.cross_validation import Validation
from pages.lessons.course.features import NOISY
from playground.experiments.sweeps import STRENGTHS, validated_classifiers
from playground.formulas.formula import Live
from playground.scene import Scene
from playground.scene.settings import ALPHA, DEGREE
from playground.sequences.goals import LessonCheck
from playground.sequences.sequence import Lesson
from playground.sequences.step import Step, Task
from playground.tabs.fits import SceneFit

HIDDEN = NOISY.but(degree=6, reveal=None)
CHOSEN = HIDDEN.but(alpha=0.3)


def _folds(scene: Scene, alphas: list[float]) -> Validation | None:
    found = validated_classifiers(SceneFit(scene, exact=True).experiment, [scene[DEGREE]], alphas)
    return None if isinstance(found, str) else found


def _validation_error(scene: Scene) -> float:
    folds = _folds(scene, [scene[ALPHA]])
    return 100 * float(folds.pooled[0]) if folds else np.nan


def _training_error(scene: Scene) -> Live:
    fit = SceneFit(scene, exact=True)
    return 100 * fit.training_mean(fit.wrong)


def _test_error(scene: Scene) -> Live:
    fit = SceneFit(scene, exact=True)
    return 100 * fit.test_mean(fit.wrong)


def _is_lowest(scene: Scene) -> bool:
    folds = _folds(scene, STRENGTHS)
    return folds is not None and _validation_error(scene) <= 100 * folds.pooled.min() + 1e-9


STEPS = [
    Step(
        "Do not peek at the test",
        HIDDEN,
        "data",
        "This model gets only {}% of its training points wrong, but its boundary follows the noise. A "
        r"stronger penalty would help. We could keep the $\alpha$ that is best on the test points. "
        "But then they would have helped to make the model, and would no longer be a fair test.",
        lambda scene: [_training_error(scene)],
        prompt=r"How can we choose $\alpha$ with the training points alone?",
    ),
    Step(
        "Cross-validation",
        HIDDEN,
        "strengths data",
        "Deal the training points into five **folds**. Fit to four, and count the errors on the fifth. "
        "Give each fold a turn, and add up the errors. Here they are {}%. The band shows how much "
        "the folds disagree.",
        lambda scene: [_validation_error(scene)],
        follows="alpha",
        task=Task(
            LessonCheck(_is_lowest, HIDDEN),
            CHOSEN,
            "folds",
            r"Drag $\alpha$ to where the cross-validation error is lowest.",
            "You chose without looking at a single test point.",
        ),
    ),
    Step(
        "Test last, and once",
        CHOSEN.but(reveal=True),
        "strengths data",
        "Only now do we look. The chosen model gets {}% of the test points wrong, where "
        r"cross-validation said {}%. Another $\alpha$ may do better on these test points, partly by "
        "luck. Report the number that you got, and do not choose again.",
        lambda scene: [_test_error(scene), _validation_error(scene)],
    ),
]

LESSON = Lesson(
    STEPS,
    name="validation",
    title="Choosing honestly",
    summary="Cross-validation first, and the test last.",
    picture="cross-validation",
)
