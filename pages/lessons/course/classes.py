"""More than two classes."""

import numpy as np

from core.arrays import Array
from core.multiclass import inseparable
from pages import multiclass
from pages.lessons.readings import errors
from pages.multiclass.bars import columns
from pages.multiclass.compare import scheme_fit
from pages.multiclass.spot import Spot
from playground.experiments.experiment import Experiment
from playground.formulas.formula import Live, lift
from playground.scene import Scene
from playground.sequences.goals import LessonCheck
from playground.sequences.sequence import Lesson
from playground.sequences.step import ANYTHING, Step, Task
from playground.tabs.fits import SceneFit

CLUSTERS = multiclass.PAGE.scene(data="clusters", n=45, noise=0.6, pick=4)
ROW = multiclass.PAGE.scene(data="stripes", n=60, tab="compare")


def _experiment(scene: Scene, scheme: str) -> Experiment:
    return scheme_fit(scene, scheme).experiment


def _bars(scene: Scene, *names: str, anywhere: bool = False) -> list[list[Array]]:
    """Columns of the Scores panel, rounded as it rounds them."""
    fit = SceneFit(scene)
    shown = columns(Spot(fit, anywhere))
    return [[shown[name].rounded[k] for k in range(fit.coding.classes)] for name in names]


def _nearly_argmax(scene: Scene) -> Live:
    return lift(np.max(lift(_bars(scene, "outputs"))) >= 0.99)


def _only_the_middle_has_no_line(scene: Scene) -> bool:
    rest, pairs = _experiment(scene, "ovr"), _experiment(scene, "ovo")
    return [inseparable(each.training, each.coding) for each in (rest, pairs)] == [[1], []]


def _middle_claims_nothing(scene: Scene) -> bool:
    claims = _experiment(scene, "ovr").run.final.scores(scene.points.x)[:, 1] >= 0
    return _only_the_middle_has_no_line(scene) and not claims.any()


def _pairs_stop(scene: Scene) -> bool:
    return _only_the_middle_has_no_line(scene) and _experiment(scene, "ovo").run.stop == "converged"


def _both_errors(scene: Scene) -> list[int]:
    return [errors(_experiment(scene, "ovr")), len(scene.points), errors(_experiment(scene, "ovo"))]


STEPS = [
    Step(
        "One score for each class",
        CLUSTERS,
        "data scores",
        "Many questions have more than two answers, such as which digit a picture shows. So each class "
        "gets its own weights and its own score, or **logit**. The highest wins. **Softmax** turns the "
        "logits, here {}, into probabilities that add up to 1, here about {}.",
        lambda scene: _bars(scene, "scores", "outputs", anywhere=True),
        follows="points",
    ),
    Step(
        "Training with softmax",
        CLUSTERS,
        "scores data",
        "The target $t$ is 1 for the true class and 0 for the others, which is called **one-hot**. For "
        "the marked point it is {}. The slope of cross-entropy is again the output minus the target: "
        "$y - t$ = {}. So training raises the true class's logit, and lowers the others.",
        lambda scene: _bars(scene, "target", "gradient"),
        follows="points",
    ),
    Step(
        "How soft is softmax?",
        CLUSTERS,
        "scores data temperature",
        "Softmax makes each probability proportional to $e^z$, so the highest logit gets most, but not "
        "all. We can first divide the logits by a **temperature**.",
        follows=ANYTHING,
        task=Task(
            LessonCheck(_nearly_argmax, CLUSTERS),
            CLUSTERS.but(temperature=0.05),
            "temperature",
            "Change the temperature until the highest probability is at least 0.99.",
            "Cold softmax just picks the winner, like **argmax**. The boundaries do not move.",
        ),
    ),
    Step(
        "Many classes from two",
        CLUSTERS.but(tab="compare", noise=0.3, pick=None, sublines=True),
        "ovr ovo",
        "We can also combine classifiers for two classes. **One-vs-rest** trains one for each class "
        "against all the others, and the highest score wins. **One-vs-one** trains one for each pair "
        "of classes, and they vote.",
        follows=ANYTHING,
        paired=True,
        prompt="Suppose that three classes lie in a row. Which method has trouble?",
    ),
    Step(
        "The middle class has no line",
        ROW.but(sublines=True),
        "ovr ovo",
        "One-vs-rest has trouble. No line separates the middle class from the rest, so its classifier "
        "says no to every point. The method gets {} of the {} points wrong. Each pair of classes does "
        "have a line, and one-vs-one gets {} wrong.",
        _both_errors,
        follows="points",
        holds=_middle_claims_nothing,
        paired=True,
    ),
    Step(
        "The same with perceptrons",
        ROW.but(loss="perceptron"),
        "ovr ovo model",
        "Both methods work with perceptrons too. In one-vs-rest, the middle perceptron can never "
        "stop. When we cut it off, {} of the {} points are wrong. In one-vs-one, all three "
        "perceptrons stop, and {} points are wrong.",
        _both_errors,
        follows="points",
        holds=_pairs_stop,
    ),
]

LESSON = Lesson(
    STEPS,
    name="classes",
    title="Many classes",
    summary="Three ways to choose among more than two classes.",
    picture="softmax",
)
