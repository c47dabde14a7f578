"""Weights measured about a position in data space: z there takes the place of the bias."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Array, LiveArray
from core.features import Feature, expand
from core.objective import Objective


class Pivot:
    """For each score of a linear model. If `at` is None, the coordinates are just the weights."""

    def __init__(self, at: Array | None, features: Sequence[Feature]) -> None:
        self.at, self.moves = at, at is not None
        self._shift = np.zeros((1 + len(features),) * 2)
        if at is not None:
            self._shift[1:, 0] = expand(at[None], features)[0]

    def coordinates(self, thetas: LiveArray) -> LiveArray:
        """(z at the pivot, w₁, ...) for weights (..., size)."""
        return thetas + thetas @ self._shift if self.moves else thetas

    def weights(self, coordinates: LiveArray) -> LiveArray:
        """The inverse of `coordinates`."""
        return coordinates - coordinates @ self._shift if self.moves else coordinates

    @property
    def name(self) -> str:
        """The first coordinate: "b", or such as "z at 2017"."""
        if self.at is None:
            return "‹b›"
        position = ", ".join(f"{x:.15g}".replace("-", "−") for x in self.at)
        return f"z at {position}" if len(self.at) == 1 else f"z at ({position})"


class StandardisedAxes(Pivot):
    """The weights of the standardised features: those that training itself moves."""

    def __init__(self, objective: Objective) -> None:
        self.at, self.moves, identity = None, True, np.eye(objective.model.size)
        self._to_working, self._to_raw = objective.to_working(identity), objective.to_raw(identity)

    def coordinates(self, thetas: LiveArray) -> LiveArray:
        return thetas @ self._to_working

    def weights(self, coordinates: LiveArray) -> LiveArray:
        return coordinates @ self._to_raw
