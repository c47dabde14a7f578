"""The rule for ties: a number within rounding error of a short decimal is that decimal.

In floating point 0.1 + 0.7 - 0.8 is not 0. Under this rule it is, as it would be by hand. So a score
within rounding error of the threshold is on it, and code that compares scores needs no tolerance of
its own. The error is relative to the size of a sum's terms, so the data's unit does not matter.

Like the losses, these functions have no branches and also run on formulas.
"""

import numpy as np

from core.arrays import Array, LiveArray

ROUNDING = 4e-15
"""The most that rounding changes a short sum, as a share of the sum of its terms' sizes."""
LONG_ROUNDING = 100 * ROUNDING
"""The most that rounding changes a result that draws on all the examples, as a share of its size."""


def decimal_scale(error: LiveArray | float) -> LiveArray:
    """The power of ten that makes a short decimal whole. Its last place is over 100 times `error`."""
    scale: Array = 10.0 ** (-3 - np.floor(np.log10(error + 1e-300)))
    return scale


def nearest_decimal(value: LiveArray, scale: LiveArray) -> LiveArray:
    """`value`, rounded to a whole number of 1 / `scale`."""
    decimal: Array = np.rint(value * scale) / scale + 0.0  # adding zero turns -0.0 into 0.0
    return decimal


def tidy(value: LiveArray, error: LiveArray | float) -> LiveArray:
    """The short decimal that lies within `error` of `value`; if there is none, `value` itself."""
    with np.errstate(invalid="ignore", over="ignore"):  # an infinite value stays as it is
        decimal = nearest_decimal(value, decimal_scale(error))
        return np.where(np.abs(value - decimal) <= error, decimal, value)


def significant(value: LiveArray, digits: int) -> LiveArray:
    """A positive `value`, to so many digits. A tie, to rounding error, goes to the even one."""
    places = digits - 1 - np.floor(np.log10(value))
    up, down = 10.0 ** np.maximum(places, 0), 10.0 ** np.maximum(-places, 0)
    shifted = value * up / down
    rounded: Array = np.rint(tidy(shifted, LONG_ROUNDING * shifted)) * down / up
    return rounded


def rounding_error(a: LiveArray, b: LiveArray) -> LiveArray:
    """How far `a @ b` may be from its value by hand."""
    return np.abs(a) @ (ROUNDING * np.abs(b))


def dot(a: LiveArray, b: LiveArray) -> LiveArray:
    """`a @ b`, as it would come out by hand."""
    return tidy(a @ b, rounding_error(a, b))


def zero_if_tied(value: LiveArray, error: LiveArray) -> LiveArray:
    """`tidy` for the one decimal 0, at a fraction of the work."""
    return np.where(np.abs(value) <= error, 0.0, value)


def dot_for_sign(a: LiveArray, b: LiveArray) -> LiveArray:
    """`a @ b` with the sign that `dot` gives it: for many scores, of which only the signs matter."""
    return zero_if_tied(a @ b, rounding_error(a, b))


def after_step(before: LiveArray, after: LiveArray) -> LiveArray:
    """Weights after an update, tidied at once so that errors cannot add up over many updates."""
    return tidy(after, ROUNDING * (np.abs(before) + np.abs(after)))


def is_highest(values: LiveArray) -> LiveArray:
    """(n, k): which entries of each row tie for its highest, also if that is no short decimal."""
    top = np.max(values, axis=1, keepdims=True)
    highest: Array = values >= top * (1 - ROUNDING * np.sign(top))
    return highest


def digits_apart(a: LiveArray | float, b: LiveArray | float) -> LiveArray:
    """Enough significant digits, at least three, for `a` and `b` to look different if they are."""
    size, gap = np.maximum(np.abs(a), np.abs(b)) + 1e-300, np.abs(a - b)
    digits = 1 + np.floor(np.log10(size)) - np.floor(np.log10(0.9 * gap + 1e-300))
    return np.where((gap > 0) & (digits > 3), np.minimum(digits, 17), 3)
