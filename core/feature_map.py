"""Features of inputs that have their own units, such as years.

The powers of 2010 to 2024 are almost multiples of each other, and a polynomial in them is a small
difference of huge terms. The powers of u = x - 2017 give the same curves with neither trouble.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Array
from core.dataset import Dataset
from core.features import Feature, expand
from core.recipe import Recipe
from core.scaling import Scaling

MOST_CANCELLATION = 1000
"""A polynomial is written in x while its terms are at most this many times the size of their sum."""


@dataclass(frozen=True, eq=False)
class FeatureMap:
    """The `plain` features, taken of x or, if there is a `variable`, of u = (x - centre) / spread."""

    plain: Sequence[Feature]
    variable: Scaling | None = None
    powers: tuple[tuple[int, ...], ...] | None = None
    """For `Recipe.powers`."""
    decimals: Sequence[int] = (3, 3)
    """For each input, how many decimals of its centre and spread are worth writing."""

    @property
    def features(self) -> tuple[Feature, ...]:
        """The features as functions of x, under titles that name their variable."""
        u = self.variable
        return tuple(
            each.of_variable(u.centre, u.spread) if u and not each.typed else each
            for each in self.plain
        )

    def definition(self, exact: bool = False) -> str:
        """Such as "u₁ = x₁ − 2017"; empty for features of x. If `exact`, it has every digit."""
        if not self.variable:
            return ""
        decimals = (None, None) if exact else self.decimals
        parts = zip("₁₂", self.variable.centre, self.variable.spread, decimals, strict=False)
        return ", ".join(
            f"u{j} = {_shifted(f'x{j}', centre, spread, places)}" for j, centre, spread, places in parts
        )

    def of(self, data: Dataset) -> Dataset:
        """The examples with their features in place of their inputs."""
        return replace(data, x=expand(data.x, self.features))

    def adapt(self, recipe: Recipe) -> Recipe:
        """The recipe for examples that have these features."""
        return replace(recipe, powers=self.powers)


def feature_map(
    features: Sequence[Feature],
    x: Array,
    recipe: Recipe,
    keep_zeros: bool = False,
    own_units: bool = False,
) -> FeatureMap:
    """How to take these features of the training inputs `x`.

    A polynomial is standardised in the centred inputs, so no unit or offset changes its predictions.
    Its weights are still those of x, unless multiplying out would lose their digits, or the exact
    zeros of L1 that the caller wants to keep. Other features, such as a sine, change their shape when
    an input is moved. They are taken of the standardised inputs only if x has its `own_units`.
    Typed features are always taken of x.
    """
    if not len(x) or all(sum(feature.powers) == 1 for feature in features if not feature.typed):
        return FeatureMap(features)
    standard = Scaling.standard(x, recipe.bias)
    # Moving a constant input to 0 would leave nothing but its rounding errors.
    mean = np.where(standard.constant, 0.0, standard.centre)
    decimals = [3 - math.floor(math.log10(spread)) for spread in standard.spread]
    if not _is_polynomial(features):
        changes = recipe.standardize and own_units
        return FeatureMap(features, Scaling(mean, standard.spread) if changes else None, None, decimals)
    if not recipe.bias:  # centring would bring one back
        return FeatureMap(features)
    ones, powers = np.ones(x.shape[1]), np.array([f.powers[: x.shape[1]] for f in features])
    if recipe.standardize and keep_zeros:
        return FeatureMap(features, Scaling(mean, ones), None, decimals)
    variable = None
    if cancellation(features, x) > MOST_CANCELLATION:
        variable = Scaling(np.where(remoteness(x) > 2, middle_of(x), 0.0), ones)
    used = tuple(map(tuple, powers[:, powers.any(axis=0)].tolist()))
    return FeatureMap(features, variable, used if recipe.standardize else None, decimals)


def remoteness(x: Array) -> Array:
    """Each input's largest size, in halves of its range: 1 if centred, and 289 for 2010 to 2024."""
    half_range = np.where(Scaling.standard(x).constant, np.inf, np.ptp(x, axis=0) / 2)
    ratios: Array = np.maximum(np.abs(x).max(axis=0) / half_range, 1)
    return ratios


def cancellation(features: Sequence[Feature], x: Array) -> float:
    """About how many times larger a score's terms are than the score, on these inputs."""
    ratios = remoteness(x).tolist()
    return max(float(math.prod(map(pow, ratios, feature.powers))) for feature in features)


def middle_of(x: Array) -> Array:
    """The mean of the inputs, each rounded to the first digit of its spread."""
    standard = Scaling.standard(x)
    places = -np.floor(np.log10(standard.spread)).astype(int)
    middle = np.array(list(map(round, standard.centre.tolist(), places.tolist())))
    return np.where(middle == 0, 0.0, middle)  # never -0.0


def _is_polynomial(features: Sequence[Feature]) -> bool:
    """Whether they are monomials, each with all its factors: then centring gives the same curves."""
    powers = {feature.powers for feature in features} | {(0, 0)}
    return () not in powers and all(
        {(max(i - 1, 0), j), (i, max(j - 1, 0))} <= powers for i, j in powers
    )


def _shifted(name: str, centre: float, spread: float, decimals: int | None) -> str:
    """(name - centre) / spread, without the parts that change nothing."""
    shift, divisor = (
        np.format_float_positional(number if decimals is None else round(number, decimals), trim="-")
        for number in (abs(float(centre)), float(spread))
    )
    if shift != "0":
        name += f" {'−' if centre > 0 else '+'} {shift}"
    if spread == 1:
        return name
    return f"{name} / {divisor}" if shift == "0" else f"({name}) / {divisor}"
