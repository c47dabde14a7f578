"""Support vectors, the soft margin and kernels."""

import numpy as np

from pages import features
from pages.features.svm_fit import LiveSvm, solved
from pages.features.svm_map import VALUES_OF_C, error_in_use, gammas
from playground.formulas.formula import Live
from playground.scene import Scene
from playground.sequences.goals import LessonCheck
from playground.sequences.sequence import Lesson
from playground.sequences.step import Step, Task

_SVM = features.PAGE.scene(tab="svm")
HARD = _SVM.but(data="blobs", n=20, noise=0.4, c=1000)
SOFT = _SVM.but(data="overlapping", n=20, c=1)
CIRCLES = _SVM.but(data="circles", n=30, c=10, pick=0)
WIGGLY = _SVM.but(data="moons", n=60, noise=1, kernel="rbf", gamma=10, c=1000, validate=True)


def _is_fitted(scene: Scene) -> bool:
    return solved(scene).exists


def _is_hard(scene: Scene) -> bool:
    return _is_fitted(scene) and not solved(scene).fit.slacks.any()


def _margin_and_supports(scene: Scene) -> list[float]:
    fit = solved(scene).fit
    return [fit.margin, len(fit.support)]


def _spot_score(scene: Scene) -> list[Live]:
    return [LiveSvm(scene, solved(scene)).spot_score]


def _errors(scene: Scene) -> list[float]:
    """In training and in cross-validation, in per cent."""
    shown = solved(scene)
    wrong = (shown.fit.scores(shown.training.x) >= 0) != shown.training.t
    return [100 * float(np.mean(wrong)), 100 * error_in_use(shown)]


def _is_lowest(scene: Scene) -> bool:
    shown = solved(scene.but(kernel="rbf"))
    errors = shown.validation_errors(gammas(shown), VALUES_OF_C)
    return not isinstance(errors, str) and error_in_use(solved(scene)) <= np.nanmin(errors) + 1e-9


STEPS = [
    Step(
        "The widest margin",
        HARD,
        "data",
        "Many lines separate these classes. The **support vector machine** takes the one with the most "
        "room on both sides: a **margin** of {}. Only {} ringed points, the **support vectors**, hold "
        "it in place. Drag one of them, and then another point.",
        _margin_and_supports,
        follows="points",
        holds=_is_hard,
        prompt="What can it do when the classes overlap?",
    ),
    Step(
        "A soft margin",
        SOFT,
        "data loss c",
        "It lets points fall short of their margin. How far a score falls short is its **slack**, and "
        "each unit of slack costs $C$. The margin is now {}, with {} support vectors. Lower $C$, and "
        "watch it widen.",
        _margin_and_supports,
        follows="c",
        holds=_is_fitted,
    ),
    Step(
        "Features that are never written out",
        CIRCLES.but(kernel="poly", gamma=1),
        "data phi",
        "An SVM needs only the dot products of the points' features. A **kernel** gives those straight "
        "from the inputs. This kernel stands for five features, and both ways give this "
        "spot the score {}.",
        _spot_score,
        follows="points",
        holds=_is_fitted,
    ),
    Step(
        "Each support vector has a say",
        CIRCLES.but(kernel="rbf", gamma=1),
        "data shares gamma",
        "The **RBF** kernel is 1 where two points meet, and falls to 0 as they part. So the nearest "
        "support vectors have the largest shares of a score. With the bias, they add up to {} here. A "
        r"larger $\gamma$ shortens their reach.",
        _spot_score,
        follows="points gamma",
        holds=_is_fitted,
    ),
    Step(
        "Choose C and γ",
        WIGGLY,
        "validation data",
        "This SVM gets {}% of its training points wrong. **Cross-validation** judges it on points that "
        "were left out of the fit, and finds {}% wrong.",
        _errors,
        follows="c gamma",
        holds=_is_fitted,
        task=Task(
            LessonCheck(_is_lowest, WIGGLY),
            WIGGLY.but(c=10, gamma=0.1),
            "kernel-map",
            "{} cells of the map, until the cross-validation error is as low as it gets.",
            "A smoother boundary does better on new points than one that circles each of its own.",
        ),
    ),
]

LESSON = Lesson(
    STEPS,
    name="kernels",
    title="The SVM and kernels",
    summary="A few points hold the boundary, and a kernel bends it.",
    picture="kernels",
)
