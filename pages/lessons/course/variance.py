"""Bias and variance: what a model does on other samples."""

from pages import regression
from playground.experiments.many_samples import fits_of
from playground.parts.samples.live import study_of
from playground.scene import Scene
from playground.sequences.goals import LessonCheck
from playground.sequences.sequence import Lesson
from playground.sequences.step import Step, Task

LINES = regression.PAGE.scene(tab="samples")
MORE_POINTS = LINES.but(n=5)


def _first_error(scene: Scene) -> list[float]:
    return [fits_of(study_of(scene)).test[0]]


def _parts(scene: Scene) -> list[float]:
    """Bias², the variance and the test error."""
    parts = fits_of(study_of(scene)).parts
    assert parts is not None
    return [parts.bias_squared, parts.variance, parts.total]


def _line_and_constant(scene: Scene) -> list[float]:
    constant = _parts(scene.but(constant=True))
    return [len(scene.points), _parts(scene)[2], constant[2]]


STEPS = [
    Step(
        "A perfect fit to two points",
        LINES.but(step=1),
        "samples",
        "The green curve is the truth, but the model sees only a **sample** of two points from it. A "
        "line goes through both, so its training error is 0. On new points, its mean squared error is "
        "{}.",
        _first_error,
        prompt="Would two other points give nearly the same line?",
    ),
    Step(
        "Other samples, other lines",
        LINES,
        "samples weights play",
        "No. Each grey line is the fit to another sample: press Play to see them come. Their mean, in "
        "red, misses the truth by a mean square of {}. That is the **bias²**. The lines scatter about "
        "their mean by {}. That is the **variance**. Together they make the test error, {}.",
        _parts,
        follows="step",
    ),
    Step(
        "A simpler model can win",
        LINES,
        "samples tradeoff constant",
        "A simpler model has more bias, because it cannot follow the truth. But it has less variance, "
        "because it cannot follow its sample either. Now bias² is {} and the variance is {}, so the "
        "test error is {}.",
        _parts,
        follows="constant degree against",
        task=Task(
            LessonCheck(lambda scene: _parts(scene)[2] < 1, LINES),
            LINES.but(constant=True),
            "simpler",
            "Get the test error below 1, still with two points in a sample.",
            "With so few points, a model that ignores the input does better than a line.",
        ),
    ),
    Step(
        "More points tame the variance",
        MORE_POINTS,
        "samples learning n",
        "With {} points in a sample, the line's test error is {} and the constant's is {}. More points "
        "shrink the variance, but the bias stays. So the more data you have, the more flexible a "
        "model you can afford. Drag the number of points, and watch the lines gather.",
        _line_and_constant,
        follows="n points",
    ),
]

LESSON = Lesson(
    STEPS,
    name="variance",
    title="Bias and variance",
    summary="What the same model does on other samples.",
    picture="bias-variance",
)
