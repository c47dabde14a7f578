"""The array type and the shape convention that all of `core` shares."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg.lapack import dgeqrf

Array: TypeAlias = NDArray[Any]


def as_rows(x: ArrayLike) -> Array:
    """Return `x` as floats of shape (n, d). A flat sequence is n examples of one feature."""
    rows = np.array(x, dtype=float)
    if rows.ndim == 1:
        rows = rows[:, None]
    if rows.ndim != 2:
        raise ValueError(f"x must have shape (n, d), not {rows.shape}.")
    return rows


def with_ones(x: Array) -> Array:
    """Put the constant feature, whose weight is the bias, in front of each row."""
    return np.concatenate([np.ones_like(x[:, :1], dtype=float), x], axis=1)


def triangle(matrix: Array) -> Array:
    """R of a QR factorisation. For a few columns, NumPy's spends most of its time on copies."""
    packed = dgeqrf(matrix)[0][: matrix.shape[1]]
    upper: Array = packed * (np.arange(len(packed))[:, None] <= np.arange(packed.shape[1]))
    return upper
