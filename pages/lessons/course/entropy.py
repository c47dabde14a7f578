"""The logistic output, cross-entropy and the likelihood."""

import numpy as np
from scipy.special import expit, logit

from core.arrays import Array
from core.chain import sigmoid_slope
from core.evaluation.likelihood import SMALLEST
from core.losses import CROSS_ENTROPY, LOGISTIC_SQUARED
from pages import losses
from pages.lessons.readings import ONE_INPUT, optimum, probe
from pages.losses.likelihood import Odds
from pages.losses.pulls import Pulls
from pages.losses.race import Race
from playground.formulas.formula import Live
from playground.scene import Scene
from playground.sequences.goals import LessonCheck
from playground.sequences.sequence import Lesson
from playground.sequences.step import Numeric, Question, Step, Task
from playground.tabs.fits import SceneFit

ONE = np.array(1.0)
SIGMOID = losses.PAGE.scene(tab="sigmoid", probe_z=1.5)
BOTH = losses.PAGE.scene(loss_curves=("logistic_squared", "cross_entropy"), probe_z=-5, z_range=6)
ODDS = losses.PAGE.scene(tab="likelihood", data="overlapping", n=16, try_b=0, try_w1=1, try_w2=0)
GOAL = 0.002
_UNPENALISED = ODDS.but(penalty="none")


def _likelihood(scene: Scene) -> list[Array]:
    odds = Odds(scene)
    return [odds.product, odds.n, -odds.log / odds.n]


def _highest_likelihood() -> float:
    return float(np.exp(-len(ODDS.points) * optimum(_UNPENALISED).cost))


def _nearly_likeliest(scene: Scene) -> Live:
    # To the four digits that the panel shows.
    return np.rint(1e6 * Odds(scene).product) >= 1e6 * GOAL


def _two_bad_answers(scene: Scene) -> list[Array]:
    z = logit([0.01, 0.00001])
    return [*LOGISTIC_SQUARED.value(z, ONE), *CROSS_ENTROPY.value(z, ONE)]


def _one_step(scene: Scene) -> list[Array]:
    pulls = Pulls(scene)
    return [pulls.fit.cost, pulls.cost_after]


def _race(scene: Scene) -> list[float]:
    race = Race(scene)
    return [race.steps[-1], *(100 * wrong[-1] for wrong in race.wrong)]


STEPS = [
    Step(
        "From a score to a probability",
        SIGMOID,
        "sigmoid slope",
        r"We often want to know how sure a classifier is. The **sigmoid** $\sigma$ turns any score $z$ "
        "into an output $y$ between 0 and 1, the probability of class 1. The score {} gives $y$ = {}. "
        "The slope there is $y(1 - y)$ = {}. Drag along the curve: it is flat at both ends.",
        lambda scene: [probe(scene), expit(probe(scene)), sigmoid_slope(probe(scene))],
        follows="probe_z",
    ),
    Step(
        "A loss for probabilities",
        SIGMOID,
        "outputs",
        r"The **cross-entropy** loss is $-t\,\log\,y - (1 - t)\,\log(1 - y)$. For the target $t = 1$, "
        r"only $-\log\,y$ is left. It grows without limit as $y$ falls to 0, and at $y$ = {} it is {}. "
        "A model that trains on this loss is called **logistic regression**.",
        lambda scene: [expit(probe(scene)), CROSS_ENTROPY.value(probe(scene), ONE)],
        follows="probe_z",
        digits=4,
    ),
    Step(
        "One step of training",
        losses.PAGE.scene(tab="step"),
        "weights data chain",
        "The slope of cross-entropy for the score is $y - t$, the output minus the target. So each "
        r"example pulls the weights by $(t - y)\,(1, x)$. A step is the mean pull times the **learning "
        "rate**. This step takes the mean loss, or **cost**, from {} to {}.",
        _one_step,
        follows="points start step",
    ),
    Step(
        "Why not the squared error?",
        BOTH.but(loss_curves=("logistic_squared",)),
        "curves",
        r"We could put the output $y$ into the squared error instead: $\tfrac{1}{2}(y - t)^2$. Then a "
        "very right answer costs almost nothing, which is good. But look at the score $z$ = {} for the "
        "target $t = 1$. That is a bad mistake.",
        lambda scene: [probe(scene)],
        follows="probe_z",
        holds=lambda scene: probe(scene) <= -2,
        prompt="How hard does this mistake pull on the weights?",
    ),
    Step(
        "It hardly pulls at all",
        BOTH,
        "curves slopes",
        "The slope of the squared error is only {}, because the sigmoid is flat there. The slope of "
        "cross-entropy is {}. With cross-entropy, a worse mistake always pulls harder.",
        lambda scene: [
            np.rint(1e4 * loss.slope(probe(scene), ONE)) / 1e4
            for loss in (LOGISTIC_SQUARED, CROSS_ENTROPY)
        ],
        follows="probe_z",
        holds=lambda scene: probe(scene) <= -3,
        digits=4,
    ),
    Step(
        "Bad, and far worse",
        BOTH.but(probe_z=round(logit(0.00001), 4), z_range=12),
        "curves",
        "For the target 1, the output $y = 0.01$ is bad, and $y = 0.00001$ is far worse. The squared "
        "error is almost the same for both: {} and {}. Cross-entropy tells them apart: {} and {}.",
        _two_bad_answers,
        follows="probe_z",
        digits=5,
    ),
    Step(
        "A race from a bad start",
        losses.PAGE.scene(tab="race", step=0),
        "race_cross_entropy race_logistic_squared play",
        "Both models start out sure and wrong, and they train at the same rate. Press Play. After {} "
        "steps, cross-entropy gets {}% of the points wrong, and the squared error gets {}% wrong.",
        _race,
        follows="points step",
    ),
    Step(
        "The likelihood",
        ODDS,
        "chances data equation",
        "Each bar is the probability that the model gives to one example's true class. Their product "
        "is the **likelihood**, here {}. Take minus its logarithm, and divide by the {} examples. You "
        "get {}, which is exactly the cross-entropy cost. It is also called **log loss**.",
        _likelihood,
        follows="points try_b try_w1 try_w2",
        holds=lambda scene: Odds(scene).product > SMALLEST,
        digits=4,
    ),
    Step(
        "Make the data likely",
        ODDS,
        "data chances try_b try_w1 try_w2",
        "A higher likelihood means a lower cost. The likelihood is now {}, and the best weights give "
        "{}.",
        lambda scene: [Odds(scene).product, _highest_likelihood()],
        follows="try_b try_w1 try_w2",
        digits=4,
        task=Task(
            LessonCheck(_nearly_likeliest, ODDS),
            ODDS.but(try_b=-0.9, try_w1=2, try_w2=2.2),
            "likelihood",
            f"Move the sliders until the likelihood is at least {GOAL}.",
            "Logistic regression does the same, by gradient descent.",
        ),
    ),
    Step(
        "One loss by hand",
        losses.PAGE.scene(tab="step"),
        "data",
        "With a calculator, you can find a loss yourself. First work out the example's score $z$, and "
        r"then its output $y = \sigma(z)$. Its target $t$ is its class, 0 or 1.",
        question=Question(
            "",
            reveal=r"This example is on the wrong side, so its loss is above $\log\,2$.",
            numeric=Numeric("loss", example=2),
        ),
    ),
    Step(
        "The S-curve",
        ONE_INPUT.but(noise=0.8, penalty="none"),
        "data loss",
        "With one input, the probability $y$ is an S-curve through the labels 0 and 1. Drag the curve "
        "to slide it, and drag its handle to make it steeper. The cost is now {}. No such curve has a "
        "lower cost than {}.",
        lambda scene: [SceneFit(scene).cost, optimum(scene).cost],
        follows="start step",
    ),
]

LESSON = Lesson(
    STEPS,
    name="entropy",
    title="Cross-entropy",
    summary="The sigmoid gives probabilities, and this loss judges them.",
    picture="sigmoid",
)
