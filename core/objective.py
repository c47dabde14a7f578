"""The cost that a recipe defines on a dataset, and its gradient."""

from copy import copy
from dataclasses import replace

import numpy as np

from core import losses, penalties
from core.arrays import Array, LiveArray, by_columns, is_known
from core.dataset import Dataset
from core.expressions.typed_loss import loss_named
from core.fit import Fit
from core.models import Model
from core.once import once
from core.optimizers import OPTIMIZERS
from core.recipe import Recipe
from core.rounding import dot_for_sign, rounding_error, zero_if_tied
from core.scaling import PolynomialScaling, Scaling
from core.solving.hessians import hessians, softmax_hessians, solve_each
from core.targets import Coding
from core.work import cost_work, spend, spill_work


def loss_and_coding(data: Dataset, recipe: Recipe) -> tuple[losses.Loss, Coding]:
    """What the recipe's names mean for this kind of data."""
    loss = loss_named(recipe.loss, recipe.expr)
    if loss.with_epsilon:
        loss = loss.with_epsilon(recipe.epsilon)
    if data.classes is None:
        if recipe.class_weight:
            raise ValueError("class_weight needs classes, and this data has values.")
        if loss.typed and loss.task == "binary":
            raise ValueError("A loss for values must depend on the error z - t alone.")
        if loss.task not in ("values", "either"):
            raise ValueError(f"The {loss.name} loss needs classes, and this data has values.")
        return loss, Coding("values")
    if loss.task == "values":
        raise ValueError(f"The {loss.name} loss needs values, and this data has classes.")
    k = max(2, len(data.classes))
    if loss.softmax_form and k > 2 and recipe.multiclass == "softmax":
        loss = loss.softmax_form
    if loss.task == "multiclass":
        return loss, Coding("softmax", k)
    if k == 2:
        return loss, Coding("binary", k, loss.threshold)
    return loss, Coding("ovo" if recipe.multiclass == "ovo" else "ovr", k, loss.threshold)


class Objective:
    """Cost = the sum over columns of each column's mean loss, + alpha·R(w).

    Its methods take parameters in working units: standardised if the recipe says so. `to_working`
    and `to_raw` convert from and to the data's own units.

    The examples and the recipe's numbers may be formulas. All but `cost`, `costs`, `start` and
    `fit` then give formulas.
    """

    def __init__(self, data: Dataset, recipe: Recipe) -> None:
        data.require_fittable()
        self.data, self.recipe = data, recipe
        self.loss, self.coding = loss_and_coding(data, recipe)
        self.optimizer = OPTIMIZERS[recipe.optimizer]
        if self.optimizer.with_momentum:
            self.optimizer = self.optimizer.with_momentum(recipe.momentum)
        if not recipe.proximal:
            self.optimizer = replace(self.optimizer, proximal=False)
        self.model = Model(data.width, self.coding.columns, recipe.hidden, recipe.activation)
        if is_known(data.t):
            spend(100 + len(data) * (0.01 * data.width + 0.02 * self.model.outputs))
            spend(4 * spill_work(self.model, len(data)))
        self._take_penalty()
        self.scaling = _scaling(data, recipe)
        inputs = self.scaling.apply(by_columns(data.x)) if recipe.standardize else data.x
        constant = np.ones_like(data.t[:, None], dtype=float) * recipe.bias
        self.design = by_columns(np.concatenate([constant, inputs], axis=1))
        self.targets, self.mask = map(by_columns, self.coding.encode(data.t))
        self.example_weights: Array | None = None
        """What each example's loss is multiplied by, under a `class_weight`."""
        if recipe.class_weight:
            sides = self.coding.balancing(self.targets, self.mask)
            self.example_weights = self.coding.weigh(self.targets, *sides)
        self.shares = self._weighted(_shares(self.mask))
        self.count = np.size(data.t, 0)

    def at_strength(self, alpha: float) -> "Objective":
        """This objective under another α. It shares the arrays that α has no part in."""
        if alpha == self.recipe.alpha:
            return self
        other = copy(self)
        other.recipe = replace(self.recipe, alpha=alpha)
        other._take_penalty()
        return other

    def _take_penalty(self) -> None:
        recipe = self.recipe
        is_free = is_known(recipe.alpha) and not recipe.alpha
        self.penalty = penalties.NONE if is_free else penalties.PENALTIES[recipe.penalty]
        self.alpha = 0.0 if self.penalty is penalties.NONE else recipe.alpha
        self.alphas = self.alpha * self.model.is_weight
        """For each parameter, α for a weight and 0 for a bias."""

    def _weighted(self, shares: LiveArray, rows: LiveArray | slice | None = None) -> LiveArray:
        if self.example_weights is None:
            return shares
        return shares * (self.example_weights if rows is None else self.example_weights[rows])

    @property
    def cost_work(self) -> float:
        """The work of the cost at one vector of parameters."""
        return cost_work(self.model, self.loss, len(self.design))

    def cost(self, theta: Array) -> float:
        """The cost at one vector of parameters."""
        return float(self.cost_at(theta))

    def cost_at(self, theta: LiveArray) -> LiveArray:
        """The cost at one vector of parameters, as an array with no axes."""
        if is_known(self.design):
            spend(20 * self.loss.work + self.cost_work)
        losses = self.loss.value(self._scores(theta, self.design)[0], self.targets)
        cost: Array = np.sum(losses * self.shares) + self._penalties(theta)
        return cost

    def costs(self, thetas: Array) -> Array:
        """The cost at each row of `thetas`."""
        spend(len(thetas) * self.cost_work)
        block = max(1, 30_000 // self.targets.size)
        means = [self._mean_losses(thetas[i : i + block]) for i in range(0, len(thetas), block)]
        costs: Array = np.concatenate(means) + self._penalties(thetas)
        return costs

    def _penalties(self, thetas: LiveArray) -> LiveArray:
        paid: Array = self.alpha * (self.penalty.value(thetas) @ self.model.is_weight)
        return paid

    def _mean_losses(self, thetas: Array) -> Array:
        if self.model.hidden:
            z = np.stack([self.model.forward(theta, self.design)[0] for theta in thetas])
        else:
            product = dot_for_sign if self.loss.judges_sign else np.matmul
            rows = product(thetas.reshape(-1, self.design.shape[1]), self.design.T)
            z = rows.reshape(len(thetas), self.model.outputs, -1).transpose(0, 2, 1)
        means: Array = np.einsum("knm,nm->k", self.loss.value(z, self.targets), self.shares)
        return means

    def _scores(self, theta: LiveArray, design: LiveArray) -> tuple[LiveArray, LiveArray]:
        """As `Model.forward`, but a tie is exactly 0 for a loss that judges signs."""
        z, last_inputs = self.model.forward(theta, design)
        if self.loss.judges_sign:
            z = zero_if_tied(z, rounding_error(last_inputs, self.model.layers(theta)[-1].T))
        return z, last_inputs

    def loss_gradient(
        self, theta: LiveArray, rows: LiveArray | slice | None = None, counted: LiveArray | None = None
    ) -> LiveArray:
        """The gradient of the mean loss alone, over all examples or over some `rows`.

        With `counted`, only those of the rows count for which it is true.
        """
        design, targets, shares = self.design, self.targets, self.shares
        if rows is not None:
            mask = self.mask[rows] if counted is None else self.mask[rows] * counted[:, None]
            design, targets, shares = design[rows], targets[rows], self._weighted(_shares(mask), rows)
        z, last_inputs = self._scores(theta, design)
        return self.model.backward(theta, design, last_inputs, self.loss.slope(z, targets) * shares)

    def gradient(self, theta: LiveArray) -> LiveArray:
        """The gradient of the whole cost."""
        return self.loss_gradient(theta) + self.alphas * self.penalty.slope(theta)

    def newton_step(self, theta: LiveArray) -> LiveArray:
        """H⁻¹g, from the whole cost's Hessian H and gradient g. It is for a smooth linear model."""
        model, z = self.model, self._scores(theta, self.design)[0]
        if self.loss.curvature:
            is_weight = model.is_weight[: 1 + model.inputs]
            blocks = hessians(
                self.design, self.loss.curvature(z, self.targets) * self.shares, model.outputs
            )
        else:
            is_weight, shares = model.is_weight, self.shares[:, :1]
            is_free = 1 - is_weight * (self.penalty is penalties.L2)
            blocks = softmax_hessians(self.design, losses.softmax(z), shares, is_free, model.outputs)
        blocks = blocks + 2 * self.alpha * np.diag(is_weight)
        return solve_each(blocks, self.gradient(theta), len(is_weight))

    def start(self) -> Array:
        """Where descent begins."""
        if self.recipe.start is None:
            return self.usual_start()
        if len(self.recipe.start) != self.model.size:
            given = len(self.recipe.start)
            raise ValueError(f"start has {given} numbers, but this model has {self.model.size}.")
        return self.start_from(np.array(self.recipe.start))

    def usual_start(self) -> LiveArray:
        """Where descent begins if the recipe has no `start`."""
        bias = self.recipe.start_bias * self.recipe.bias
        return self.model.initial(self.recipe.seed) + bias * self.model.is_last_bias

    def start_from(self, theta: LiveArray) -> LiveArray:
        """Where descent begins for a `start` in the data's units."""
        free = np.ones(self.model.size)
        self.model.layers(free)[0][:, 0] = self.recipe.bias
        working: Array = self.to_working((theta * free)[None])[0]
        return working

    def to_working(self, thetas: LiveArray) -> LiveArray:
        """Parameters (one vector, or one a row) from the data's units to working units."""
        return self._convert(thetas, raw=False)

    def to_raw(self, thetas: LiveArray) -> LiveArray:
        """Parameters (one vector, or one a row) from working units to the data's units."""
        return self._convert(thetas, raw=True)

    def _convert(self, thetas: LiveArray, raw: bool) -> LiveArray:
        if is_known(thetas) and thetas.ndim == 1:  # a formula always has rows
            one: Array = self._convert(thetas[None], raw)[0]
            return one
        units, width = self.model.shapes[0]
        first = thetas[:, : units * width]
        convert = self.scaling.to_raw if raw else self.scaling.to_scaled
        converted = convert(first.reshape(-1, width)).reshape(-1, units * width)
        return np.concatenate([converted, thetas[:, units * width :]], axis=1)

    def penalised_weights(self) -> LiveArray:
        """The factors that take parameters in the data's units to the weights that the penalty sees.

        For a polynomial it is a matrix, as a centred power's weight draws on the higher powers too.
        """
        model = self.model
        if self.recipe.powers:
            return self.to_working(np.eye(model.size)) * model.is_weight
        units, width = model.shapes[0]
        row = np.concatenate([[0.0], self.scaling.spread])
        return np.concatenate([*[row] * units, model.is_weight[units * width :]])

    def fit(self, theta: Array) -> Fit:
        """Package parameters, given in working units, for use on raw data."""
        raw = self.to_raw(theta) + 0.0  # adding zero turns -0.0 into 0.0
        return Fit(raw, self.cost(theta), self.model, self.coding, self.data.classes)

    @once
    def standard_scaling(self) -> Scaling:
        """What would standardise each feature as it is given."""
        return Scaling.standard(self.data.x, self.recipe.bias)

    @once
    def second_moments(self) -> LiveArray:
        """The mean of (1, x)(1, x)ᵀ: the Hessian of least squares."""
        moments: Array = self.design.T @ self.design / self.count
        return moments

    @once
    def weighted_moments(self) -> LiveArray:
        """`second_moments` under a `class_weight`. An example counts with its largest weight."""
        if self.example_weights is None:
            return self.second_moments
        weights = np.max(self.example_weights * self.mask, axis=1, keepdims=True)
        moments: Array = self.design.T @ (weights * self.design) / self.count
        return moments

    @once
    def feature_sizes(self) -> LiveArray:
        """The root mean square of each column of the design."""
        columns = np.arange(1 + self.model.inputs)
        return np.sqrt(self.second_moments[columns, columns])

    @once
    def gradient_units(self) -> LiveArray:
        """For each parameter, the size of the feature that it weighs; 1 for a hidden unit's output."""
        units, width = self.model.shapes[0]
        sizes = np.where(self.feature_sizes > 0, self.feature_sizes, 1.0)
        return np.concatenate([*[sizes] * units, np.ones(self.model.size - units * width)])

    @once
    def target_size(self) -> LiveArray:
        """The size of the largest target."""
        size: Array = np.max(np.abs(self.targets))
        return size


def _scaling(data: Dataset, recipe: Recipe) -> Scaling:
    if not recipe.standardize:
        return Scaling.none(data.width)
    if recipe.powers and recipe.bias:
        return PolynomialScaling.of(data.x, np.array(recipe.powers))
    return Scaling.standard(data.x, recipe.bias)


def _shares(mask: LiveArray) -> LiveArray:
    """Each entry's weight in its column's mean: 1/n for the n that count, and 0 for the rest."""
    if is_known(mask) and len(mask) == 1:
        return mask
    shares: Array = mask / np.maximum(mask.sum(axis=0), 1.0)
    return shares
