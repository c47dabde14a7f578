"""What a question can ask a person to work out by hand. Each quantity is one entry in `QUANTITIES`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core import Dataset, Recipe
from core.arrays import Array, with_ones
from core.digits import printed
from core.evaluation.thresholds import Outcomes, outcomes
from core.fewest_errors import margin
from core.loss_traits import Loss
from core.losses import sign_of
from core.objective import Objective, loss_and_coding
from core.optimizers import DESCENT
from core.perceptron import mistakes_by, trace
from core.rounding import dot


@dataclass(frozen=True, eq=False)
class Givens:
    """What an answer is worked out from: the examples' features, the weights (b, w) and the model."""

    data: Dataset
    theta: Array
    recipe: Recipe
    threshold: float
    """The score from which class 1 is predicted."""

    def rounded(self, digits: int) -> "Givens":
        """With every number cut to so many significant digits."""
        x, t, theta = (printed(each, digits) for each in (self.data.x, self.data.t, self.theta))
        numbers = [self.recipe.rate, self.recipe.alpha, self.recipe.epsilon, self.threshold]
        rate, alpha, epsilon, threshold = printed(np.array(numbers), digits).tolist()
        recipe = replace(self.recipe, rate=rate, alpha=alpha, epsilon=epsilon)
        data = replace(self.data, x=x, t=self.data.t if self.data.classes else t)
        return Givens(data, theta, recipe, threshold)

    @property
    def loss(self) -> Loss:
        """The recipe's loss."""
        return loss_and_coding(self.data, self.recipe)[0]

    @property
    def objective(self) -> Objective:
        """The cost on these examples, in their own units."""
        return Objective(self.data, replace(self.recipe, standardize=False))

    @property
    def z(self) -> Array:
        """Each example's score."""
        return dot(with_ones(self.data.x), self.theta)

    @property
    def from_threshold(self) -> Array:
        """The weights that score 0 where these score the threshold."""
        return np.concatenate([self.theta[:1] - self.threshold, self.theta[1:]])

    @property
    def predicted(self) -> Array:
        """Each example's predicted class, of two."""
        return np.where(dot(with_ones(self.data.x), self.from_threshold) >= 0, 1, 0)


@dataclass(frozen=True)
class Quantity:
    """A number or a vector. Its texts are templates of `say`."""

    name: str
    """The quantity's name in files and links."""
    title: str
    request: str
    """What to work out. A `{}` stands for the example's number."""
    value: Callable[[Givens], Any]
    working: str
    """How the answer comes about. Its inserts are the `stages`."""
    stages: Callable[[Givens], list[Any]]
    uses: str = ""
    """What it needs besides inputs and weights: any of target, loss, penalty, rate and threshold."""
    needs: str = ""
    """Keys of `NEEDS`."""
    of_one: bool = False
    """Whether it is about one example. The others are about all training examples."""
    columns: Callable[[Givens], Mapping[str, Array]] = lambda given: {"z": given.z}
    """For the worked answer: a number for each example, under a heading in LaTeX."""


NEEDS: dict[str, tuple[str, Callable[[Givens], object]]] = {
    "classes": ("two classes", lambda given: given.data.classes),
    "probability": ("a model that gives probabilities", lambda given: given.loss.probability),
    "slope": ("a loss with a slope", lambda given: given.loss.has_slope),
    "bias": ("a model with a bias", lambda given: given.recipe.bias),
    "unweighted": ("no class weight", lambda given: not given.recipe.class_weight),
    "raw": ("inputs that are not standardised", lambda given: not given.recipe.standardize),
}
"""By name, what a quantity can need of a scene: in words, and as a test."""


def _losses(given: Givens) -> Array:
    return given.loss.value(given.z, given.data.t)


def _slopes(given: Givens) -> Array:
    return given.loss.slope(given.z, given.data.t)


def _probability(given: Givens) -> Array:
    assert given.loss.probability
    return given.loss.probability(given.z)


def _cost(given: Givens) -> float:
    return given.objective.cost(given.theta)


def _gradient(given: Givens) -> Array:
    return given.objective.gradient(given.theta)


def _gradient_parts(given: Givens) -> list[Array]:
    of_losses = given.objective.loss_gradient(given.theta)
    return [of_losses, _gradient(given) - of_losses]


def _after_step(given: Givens) -> Array:
    return DESCENT.step({"theta": given.theta}, _gradient(given), given.recipe.rate)["theta"]


def _through_a_pass(given: Givens) -> Array:
    """(n + 1, weights): the perceptron's weights as it begins, and after each example."""
    count = len(given.data)
    run = trace(given.data, given.theta, given.recipe.rate, most_mistakes=count)
    return run.thetas[mistakes_by(run.updates[:, None], np.arange(count + 1))]


def _pass_columns(given: Givens) -> dict[str, Array]:
    thetas = _through_a_pass(given)
    z = np.array([dot(x, theta) for x, theta in zip(with_ones(given.data.x), thetas, strict=False)])
    return {"z": z, r"\text{weights after}": thetas[1:]}


def _signed_scores(given: Givens) -> Array:
    return sign_of(given.data.t) * (given.z - given.threshold)


def _outcomes(given: Givens) -> Outcomes:
    return outcomes(given.predicted, given.data.t)


_ALL = [
    Quantity(
        "score",
        "An example's score",
        r"Work out the score $z = b + w \cdot x$ of example {}.",
        lambda given: given.z[0],
        r"The products of the weights and the inputs add up to {}, and the bias is {}.",
        lambda given: [given.z[0] - given.theta[0], given.theta[0]],
        of_one=True,
    ),
    Quantity(
        "probability",
        "An example's probability",
        "Work out the probability that the model gives to class 1 for example {}.",
        lambda given: _probability(given)[0],
        r"The score $z = b + w \cdot x$ is {}, and the probability is $1 / (1 + e^{-z})$.",
        lambda given: [given.z[0]],
        needs="classes probability",
        of_one=True,
    ),
    Quantity(
        "loss",
        "An example's loss",
        "Work out the loss $L$ of example {}.",
        lambda given: _losses(given)[0],
        r"The score $z = b + w \cdot x$ is {}. Put it into the formula for $L$.",
        lambda given: [given.z[0]],
        uses="target loss",
        needs="unweighted",
        of_one=True,
    ),
    Quantity(
        "cost",
        "The cost",
        "Work out the cost $J$.",
        _cost,
        "The mean of the losses $L$ is {}, and the penalty adds {}.",
        lambda given: [_losses(given).mean(), _cost(given) - _losses(given).mean()],
        uses="target loss penalty",
        needs="unweighted raw",
        columns=lambda given: {"z": given.z, "L": _losses(given)},
    ),
    Quantity(
        "gradient",
        "The gradient of the cost",
        "Work out the gradient of the cost $J$, with the slope for $b$ first.",
        _gradient,
        r"The mean of $(dL/dz)\,(1, x)$ is {}, and the penalty adds {}.",
        _gradient_parts,
        uses="target loss penalty",
        needs="slope bias unweighted raw",
        columns=lambda given: {"z": given.z, "dL/dz": _slopes(given)},
    ),
    Quantity(
        "step",
        "The weights after one step of descent",
        r"Take one step of gradient descent: subtract $\eta$ times the gradient of the cost $J$. "
        "Work out the new weights, with $b$ first.",
        _after_step,
        r"The gradient is the mean of $(dL/dz)\,(1, x)$, plus any penalty's slope. It is {}.",
        lambda given: [_gradient(given)],
        uses="target loss penalty rate",
        needs="slope bias unweighted raw",
        columns=lambda given: {"z": given.z, "dL/dz": _slopes(given)},
    ),
    Quantity(
        "pass",
        "The weights after one perceptron pass",
        r"Visit each example once, in order. If $sz \leq 0$, add $\eta\,s\,(1, x)$ to the weights. "
        "Work out the weights at the end, with $b$ first.",
        lambda given: _through_a_pass(given)[-1],
        "Each score in the table comes from the weights on the line above. Updates made: {}.",
        lambda given: [np.diff(_through_a_pass(given), axis=0).any(axis=1).sum()],
        uses="target rate",
        needs="classes bias raw",
        columns=_pass_columns,
    ),
    Quantity(
        "margin",
        "The margin",
        "Work out the margin: the least distance from the boundary to an example. On the wrong side, "
        "a distance counts as negative.",
        lambda given: margin(given.data, given.from_threshold),
        r"The least $s\,(z - r)$ is {}. Divide it by $\|w\|$, which is {}.",
        lambda given: [_signed_scores(given).min(), np.linalg.norm(given.theta[1:])],
        uses="target threshold",
        needs="classes",
        columns=lambda given: {"z": given.z, r"s\,(z - r)": _signed_scores(given)},
    ),
    Quantity(
        "precision",
        "Precision",
        "Work out the precision for class 1 on these examples.",
        lambda given: _outcomes(given).precision,
        "The model answers $y = 1$ for {} of the examples, and is right for {} of those.",
        lambda given: [given.predicted.sum(), _outcomes(given).found],
        uses="target threshold",
        needs="classes",
        columns=lambda given: {"z": given.z, "y": given.predicted},
    ),
    Quantity(
        "recall",
        "Recall",
        "Work out the recall for class 1 on these examples.",
        lambda given: _outcomes(given).recall,
        "Class 1 has {} of the examples, and the model answers $y = 1$ for {} of those.",
        lambda given: [_outcomes(given).positives, _outcomes(given).found],
        uses="target threshold",
        needs="classes",
        columns=lambda given: {"z": given.z, "y": given.predicted},
    ),
]
QUANTITIES = {quantity.name: quantity for quantity in _ALL}
