"""Changes of units: standardising for the user, whitening for the solvers."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array, triangle


@dataclass(frozen=True, eq=False)
class Scaling:
    """u = (x - centre) / spread, and what that does to rows of weights (b, w1, ...)."""

    centre: Array
    spread: Array

    @classmethod
    def none(cls, features: int) -> "Scaling":
        """The data's own units."""
        return cls(np.zeros(features), np.ones(features))

    @classmethod
    def standard(cls, x: Array, centred: bool = True) -> "Scaling":
        """Zero mean and unit variance. A constant feature becomes exactly 0."""
        x = np.asfortranarray(x)
        centre = np.where(np.ptp(x, axis=0) == 0, x[0], x.mean(axis=0)) * centred
        spread = np.sqrt(np.mean((x - centre) ** 2, axis=0))
        return cls(centre, np.where(spread > 0, spread, 1.0))

    def apply(self, x: Array) -> Array:
        """Inputs in the new units."""
        scaled: Array = (x - self.centre) / self.spread
        return scaled

    def to_scaled(self, rows: Array) -> Array:
        """The weights that give the same scores on scaled inputs."""
        b, w = rows[:, :1], rows[:, 1:]
        return np.concatenate([b + w @ self.centre[:, None], w * self.spread], axis=1)

    def to_raw(self, rows: Array) -> Array:
        """The inverse of `to_scaled`."""
        w = rows[:, 1:] / self.spread
        return np.concatenate([rows[:, :1] - w @ self.centre[:, None], w], axis=1)


def whiten(x: Array, centred: bool = True, ridge: float = 0.0) -> tuple[Array, Array, float]:
    """Find `centre` and `basis` so that (x - centre) @ basis has uncorrelated unit columns.

    Directions in which `x` varies by no more than its own rounding are left out. `ridge` is added to
    each feature's variance. The third result is the size of that rounding in the new units.
    """
    x = np.asfortranarray(x)
    scaling = Scaling.standard(x, centred)
    spread = np.sqrt(scaling.spread**2 + ridge)
    scaled = (x - scaling.centre) / spread
    rows = np.vstack([triangle(scaled) / np.sqrt(len(x)), np.diag(np.sqrt(ridge) / spread)])
    _, sizes, directions = np.linalg.svd(rows, full_matrices=False)
    offset = np.abs(scaling.centre / spread)[scaled.any(axis=0)].max(initial=0.0)
    rounding = 4 * np.finfo(float).eps * (offset + 8 * x.shape[1])
    kept = sizes > rounding
    basis = directions[kept].T / sizes[kept] / spread[:, None]
    return scaling.centre, basis, float(rounding / sizes[kept].min(initial=1.0))
