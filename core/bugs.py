"""Gradients with a mistake planted in them, for a gradient check to catch. The cost stays right."""

from dataclasses import replace

from core.arrays import Array
from core.dataset import Dataset
from core.losses import CROSS_ENTROPY, LOGISTIC_SQUARED
from core.objective import Objective
from core.once import once
from core.recipe import Recipe
from core.training import Rows


class FlippedSign(Objective):
    """t - y in place of y - t."""

    def loss_gradient(self, theta: Array, rows: Rows = None, counted: Array | None = None) -> Array:
        return -super().loss_gradient(theta, rows, counted)


class MissingSigmoidSlope(Objective):
    """Logistic + squared without its factor y(1 - y). What is left, y - t, is cross-entropy's slope."""

    @once
    def _with_wrong_slope(self) -> Objective:
        scheme = "ovo" if self.coding.scheme == "ovo" else "ovr"
        swap = replace(self.recipe, loss=CROSS_ENTROPY.name, multiclass=scheme)
        return Objective(self.data, swap if self.loss is LOGISTIC_SQUARED else self.recipe)

    def loss_gradient(self, theta: Array, rows: Rows = None, counted: Array | None = None) -> Array:
        return self._with_wrong_slope.loss_gradient(theta, rows, counted)


class ForgottenBias(Objective):
    """No bias gets a gradient."""

    def loss_gradient(self, theta: Array, rows: Rows = None, counted: Array | None = None) -> Array:
        return super().loss_gradient(theta, rows, counted) * self.model.is_weight


class MissingMean(Objective):
    """The sum over the examples in place of their mean."""

    def loss_gradient(self, theta: Array, rows: Rows = None, counted: Array | None = None) -> Array:
        return super().loss_gradient(theta, rows, counted) * len(
            self.mask if rows is None else self.mask[rows]
        )


BUGS: dict[str, tuple[str, type[Objective]]] = {
    "none": ("None", Objective),
    "sign": ("Flipped sign", FlippedSign),
    "sigmoid": ("Missing y(1 − y)", MissingSigmoidSlope),
    "bias": ("Forgotten bias", ForgottenBias),
    "mean": ("Missing 1/n", MissingMean),
}
"""By name: a title, and the objective that has the bug."""


def plant(bug: str, data: Dataset, recipe: Recipe) -> Objective:
    """The recipe's objective, with one of `BUGS` in its gradient."""
    return BUGS[bug][1](data, recipe)
