"""Changes of units: standardising for the user, whitening for the solvers."""

from dataclasses import dataclass, field
from functools import reduce
from itertools import accumulate
from operator import mul

import numpy as np
from scipy.special import binom

from core.arrays import Array, LiveArray, by_columns, triangle
from core.once import once

CONSTANT = 2e-15
"""A feature is constant if its range is at most this share of its size."""
FLAT_POWER = 1e-8
"""A centred power is constant if its spread is below this share of its usual size."""


@dataclass(frozen=True, eq=False)
class Scaling:
    """u = (x - centre) / spread, and what that does to rows of weights (b, w1, ...)."""

    centre: LiveArray
    spread: LiveArray
    constant: LiveArray | bool = field(default=False, kw_only=True)
    """The features that vary by no more than rounding, such as a column of 0.3 and 0.1 + 0.2."""

    @classmethod
    def none(cls, features: int) -> "Scaling":
        """The data's own units."""
        return cls(np.zeros(features), np.ones(features))

    @classmethod
    def standard(cls, x: LiveArray, centred: bool = True) -> "Scaling":
        """Zero mean and unit variance. A constant feature becomes exactly 0."""
        x = by_columns(x)
        constant = (np.ptp(x, axis=0) <= CONSTANT * np.abs(x[0])) & centred
        centre = np.where(constant, x[0], x.mean(axis=0)) * centred
        spread = np.sqrt(np.mean((x - centre) ** 2, axis=0))
        return cls(centre, np.where((spread > 0) & ~constant, spread, 1.0), constant=constant)

    def apply(self, x: LiveArray) -> LiveArray:
        """Inputs in the new units."""
        scaled: Array = (x - self.centre) / np.where(self.constant, np.inf, self.spread)
        return scaled

    def to_scaled(self, rows: LiveArray) -> LiveArray:
        """The weights that give the same scores on scaled inputs."""
        b, w = rows[:, :1], rows[:, 1:]
        return np.concatenate([b + w @ self.centre[:, None], w * self.spread], axis=1)

    def to_raw(self, rows: LiveArray) -> LiveArray:
        """The inverse of `to_scaled`."""
        w = rows[:, 1:] / self.spread
        return np.concatenate([rows[:, :1] - w @ self.centre[:, None], w], axis=1)


@dataclass(frozen=True, eq=False)
class PolynomialScaling(Scaling):
    """Standardises monomials: the inputs are centred, and then their powers are standardised.

    `powers` has a row for each feature. It must hold every factor of each, the inputs among them.
    """

    inputs: Scaling
    powers: Array

    @classmethod
    def of(cls, x: Array, powers: Array) -> "PolynomialScaling":
        """For the monomials `x`."""
        inputs = Scaling.standard(x[:, _first_powers(powers)])
        standard = Scaling.standard(_centred_powers(x, inputs, powers))
        # The square of an input with two values can be constant but for the rounding of its mean.
        flat = standard.spread < FLAT_POWER * np.prod(inputs.spread**powers, axis=1)
        spread = np.where(flat, 1.0, standard.spread)
        return cls(standard.centre, spread, inputs, powers, constant=standard.constant | flat)

    def apply(self, x: Array) -> Array:
        return super().apply(_centred_powers(x, self.inputs, self.powers))

    def to_scaled(self, rows: Array) -> Array:
        centring = multiplied_out(self.powers, -self.inputs.centre)
        centred = rows @ centring
        # What is left where the terms cancel is rounding: L1 had set that weight to zero.
        return super().to_scaled(np.where(abs(centred) < 1e-13 * abs(rows) @ abs(centring), 0, centred))

    def to_raw(self, rows: Array) -> Array:
        return super().to_raw(rows) @ self._multiplied_out

    @once
    def _multiplied_out(self) -> Array:
        return multiplied_out(self.powers, self.inputs.centre)


def multiplied_out(powers: Array, middle: Array) -> Array:
    """Row i has the bias and the weights in x of monomial i of x - middle. Row 0 is for the bias.

    Several middles, of shape (k, 1, 1, d), give one such matrix each.
    """
    p = np.vstack([0 * powers[0], powers])[:, None]
    q = p.transpose(1, 0, 2)
    rows: Array = np.prod(binom(p, q) * (-middle) ** np.maximum(p - q, 0), axis=-1)
    return rows


def _first_powers(powers: Array) -> Array:
    """The index of each input among the monomials."""
    indices: Array = np.argmax(powers * (powers.sum(axis=1, keepdims=True) == 1), axis=0)
    return indices


def _centred_powers(x: Array, inputs: Scaling, powers: Array) -> Array:
    centred = np.where(inputs.constant, 0.0, x[:, _first_powers(powers)] - inputs.centre)
    factors = []
    for j, power in enumerate(powers.T):
        raised = accumulate([centred[:, j]] * power.max(), mul, initial=np.ones_like(centred[:, j]))
        factors.append(np.stack(list(raised))[power])
    monomials: Array = reduce(mul, factors).T
    return monomials


def whiten(x: Array, centred: bool = True, ridge: float = 0.0) -> tuple[Array, Array, float]:
    """Find `centre` and `basis` so that (x - centre) @ basis has uncorrelated unit columns.

    Directions in which `x` varies by no more than its own rounding are left out. `ridge` is added to
    each feature's variance. The third result is the size of that rounding in the new units.
    """
    x = np.asfortranarray(x)
    scaling = Scaling.standard(x, centred)
    spread = np.sqrt(scaling.spread**2 + ridge)
    scaled = (x - scaling.centre) / np.where(scaling.constant, np.inf, spread)
    rows = np.vstack([triangle(scaled) / np.sqrt(len(x)), np.diag(np.sqrt(ridge) / spread)])
    _, sizes, directions = np.linalg.svd(rows, full_matrices=False)
    offset = np.abs(scaling.centre / spread)[scaled.any(axis=0)].max(initial=0.0)
    rounding = 4 * np.finfo(float).eps * (offset + 8 * x.shape[1])
    kept = sizes > rounding
    basis = directions[kept].T / sizes[kept] / spread[:, None]
    return scaling.centre, basis, float(rounding / sizes[kept].min(initial=1.0))
