"""The value of a typed formula, and its exact slope by the chain rule.

These use plain NumPy operations, so they also run on formulas.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from scipy.special import expit as sigmoid

from core.arrays import is_known
from core.expressions.parser import Expression

NUDGE = 1e-13
"""How far to either side of a corner its branches are looked up, as a share of 1 + |variable|."""
CORNERED = ("abs", "max", "min")

Slope = Any
"""An array, or None where the variable plays no part."""


def _raised(a: Any, b: Any) -> Any:
    if is_known(b) and np.ndim(b) == 0 and b in range(1, 10):
        return a if b == 1 else a ** int(b)
    return np.power(a, b)


_VALUES: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "negative": np.negative,
    "*": np.multiply,
    "/": np.divide,
    "^": _raised,
    "exp": np.exp,
    "log": np.log,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "max": np.maximum,
    "min": np.minimum,
    "tanh": np.tanh,
    "sigmoid": sigmoid,
    "sin": np.sin,
    "cos": np.cos,
    "logaddexp": np.logaddexp,
    "weighted": lambda a, b: np.where(a == 0, 0.0, a * b),
}


def _times(slope: Slope, factor: Any) -> Slope:
    if slope is None:
        return None
    return factor if isinstance(slope, float) and slope == 1 else slope * factor


def _plus(first: Slope, second: Slope) -> Slope:
    return second if first is None else first if second is None else first + second


def _minus(first: Slope, second: Slope) -> Slope:
    return _plus(first, None if second is None else -second)


def _either(is_first: Any, first: Slope, second: Slope) -> Slope:
    return np.where(is_first, *(0.0 if slope is None else slope for slope in (first, second)))


def _power_slope(a: Any, b: Any, da: Slope, db: Slope) -> Slope:
    # Below the power 1 the slope at 0 is infinite. It counts as 0 there, as that of abs does.
    is_tame = is_known(b) and np.ndim(b) == 0 and b >= 1
    steepness = b * _raised(a, b - 1)
    by_base = _times(da, steepness if is_tame else np.where((a == 0) & (b < 1), 0.0, steepness))
    if db is None:
        return by_base
    value = _raised(a, b)
    return _plus(by_base, _times(db, np.where(value == 0, 0.0, value * np.log(a))))


def _logaddexp_slope(a: Any, b: Any, da: Slope, db: Slope) -> Slope:
    lead = b if is_known(a) and np.ndim(a) == 0 and a == 0 else b - a
    return _plus(_times(da, sigmoid(-lead)), _times(db, sigmoid(lead)))


_SLOPES: dict[str, Callable[..., Slope]] = {
    "+": lambda a, b, da, db: _plus(da, db),
    "-": lambda a, b, da, db: _minus(da, db),
    "negative": lambda a, da: -da,
    "*": lambda a, b, da, db: _plus(_times(da, b), _times(db, a)),
    "/": lambda a, b, da, db: _minus(_times(da, 1 / b), _times(db, a / b / b)),
    "^": _power_slope,
    "exp": lambda a, da: _times(da, np.exp(a)),
    "log": lambda a, da: _times(da, 1 / a),
    "sqrt": lambda a, da: _times(da, np.where(a == 0, 0.0, 0.5 / np.sqrt(a))),
    "abs": lambda a, da: _times(da, np.sign(a)),
    "max": lambda a, b, da, db: _either(a >= b, da, db),
    "min": lambda a, b, da, db: _either(a <= b, da, db),
    "tanh": lambda a, da: _times(da, 4 * sigmoid(2 * a) * sigmoid(-2 * a)),
    "sigmoid": lambda a, da: _times(da, sigmoid(a) * sigmoid(-a)),
    "sin": lambda a, da: _times(da, np.cos(a)),
    "cos": lambda a, da: _times(da, -np.sin(a)),
    "logaddexp": _logaddexp_slope,
    "weighted": lambda a, b, da, db: np.where(a == 0, 0.0, a * db),
}
"""From an operation's arguments, and then their slopes, to the slope of its result."""


class Values:
    """The value of any tree, where its variables have the `given` values. Each is worked out once."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        self.given = given
        self._known: dict[int, Any] = {}

    def of(self, tree: Expression) -> Any:
        """The tree's value."""
        if not tree.arguments:
            return np.float64(tree.value) if tree.name == "number" else self.given[tree.name]
        if id(tree) not in self._known:
            self._known[id(tree)] = _VALUES[tree.name](*map(self.of, tree.arguments))
        return self._known[id(tree)]


def slope_of(tree: Expression, given: Mapping[str, Any], variable: str) -> Slope:
    """The slope with respect to `variable`. At a corner, it is the mean of those on its two sides.

    That mean belongs to the function, so it is the same however the function is spelled.
    """
    here, at = Values(given), given[variable]
    if not tree.uses(*CORNERED):
        return _slope(tree, variable, here, here)
    nudge = NUDGE * (1 + np.abs(at))
    left = _slope(tree, variable, here, Values({**given, variable: at - nudge}))
    right = _slope(tree, variable, here, Values({**given, variable: at + nudge}))
    return (left + right) / 2


def _slope(part: Expression, variable: str, here: Values, branches: Values) -> Slope:
    """The slope of a `part`, with abs, max and min taking the branch that they do in `branches`."""
    if variable not in part.names:
        return None
    if not part.arguments:
        return 1.0
    slopes = [_slope(each, variable, here, branches) for each in part.arguments]
    values = branches if part.name in CORNERED else here
    return _SLOPES[part.name](*map(values.of, part.arguments), *slopes)
