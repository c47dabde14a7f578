"""The array type and the shape convention that all of `core` shares.

Training also runs on formulas: objects that act like arrays, but record what is done to them. They
have no length and no truth value, so that code uses `np.size(a, 0)` for `len` and `branch` for `if`.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg.lapack import dgeqrf

Array: TypeAlias = NDArray[Any]
LiveArray: TypeAlias = Array
"""An array, or a formula that stands for one. `if`, `len`, `float` and loops fail on a formula."""
_KNOWN = (bool, np.bool_, np.ndarray, np.generic, int, float)


def as_rows(x: ArrayLike) -> Array:
    """Return `x` as floats of shape (n, d). A flat sequence is n examples of one feature."""
    rows = np.array(x, dtype=float)
    if rows.ndim == 1:
        rows = rows[:, None]
    if rows.ndim != 2:
        raise ValueError(f"x must have shape (n, d), not {rows.shape}.")
    return rows


def rows_of_width(x: ArrayLike, width: int) -> Array:
    """`x` as the input of a fit to so many features. A flat sequence of that length is one example."""
    rows = as_rows(x)
    if np.ndim(x) == 1 and len(rows) == width:
        rows = rows.T
    if rows.shape[1] != width:
        raise ValueError(f"x has {rows.shape[1]} features; the fit has {width}.")
    return rows


def is_known(value: object) -> bool:
    """Whether it is a number or an array, and not a formula."""
    return isinstance(value, _KNOWN)


def branch(condition: Any, then: Callable[[], Any], otherwise: Any) -> Any:
    """`then() if condition else otherwise`, where the condition may be a formula."""
    if isinstance(condition, _KNOWN):
        return then() if condition else otherwise
    return np.where(condition, then(), otherwise)


def choose(condition: Any, then: Any, otherwise: Any) -> Any:
    """`then if condition else otherwise`, where the condition may be a formula."""
    if isinstance(condition, _KNOWN):
        return then if condition else otherwise
    return np.where(condition, then, otherwise)


def as_number(value: Any, kind: type = float) -> Any:
    """One value as a plain Python number, which can be hashed. A formula stays as it is."""
    return kind(value) if is_known(value) else value


def any_nonzero(values: LiveArray) -> Any:
    """`np.any(values != 0)`, at a tenth of the work."""
    return bool(np.count_nonzero(values)) if isinstance(values, np.ndarray) else np.any(values)


def by_columns(values: LiveArray) -> LiveArray:
    """A copy that lies column after column in memory, which makes sums over examples faster."""
    return np.asfortranarray(values) if is_known(values) else values


def with_ones(x: LiveArray) -> LiveArray:
    """Put the constant feature, whose weight is the bias, in front of each row."""
    return np.concatenate([np.ones_like(x[:, :1], dtype=float), x], axis=1)


def triangle(matrix: Array) -> Array:
    """R of a QR factorisation. For a few columns, NumPy's spends most of its time on copies."""
    packed = dgeqrf(matrix)[0][: matrix.shape[1]]
    upper: Array = packed * (np.arange(len(packed))[:, None] <= np.arange(packed.shape[1]))
    return upper
